package dev.plaudit.internal.redis.codec;

/** What a script found where it looked for an entry. The order is that of {@code entry.lua}. */
public enum EntryStatus {
    FOUND,
    MISSING,
    /** The partition is waiting to be checked against MySQL, or the resource for its flush. */
    CLOSED,
    /** A key is of the wrong type, or holds bytes that do not unpack. */
    DAMAGED,
    /** Redis refused a command of the write. */
    FAILED
}
