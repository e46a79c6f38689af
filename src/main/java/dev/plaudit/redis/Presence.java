package dev.plaudit.redis;

/** What a script found where it looked for an entry. The order is that of {@code formats.lua}. */
public enum Presence {
    FOUND,
    MISSING,
    /** The partition is waiting to be checked against MySQL. */
    CLOSED
}
