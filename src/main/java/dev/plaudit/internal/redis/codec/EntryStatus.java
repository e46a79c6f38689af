package dev.plaudit.internal.redis.codec;

/** What a script found where it looked for an entry. The order is that of {@code formats.lua}. */
public enum EntryStatus {
    FOUND,
    MISSING,
    /** The partition is waiting to be checked against MySQL. */
    CLOSED
}
