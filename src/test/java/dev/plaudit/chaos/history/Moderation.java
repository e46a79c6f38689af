package dev.plaudit.chaos.history;

import dev.plaudit.model.Resource;
import org.jspecify.annotations.Nullable;

/**
 * One lock, block or merge. Each call was repeated until it was done. A merge is never lifted, and has its end as all
 * three of the later times.
 *
 * @param user whom a block is of; else null
 * @param resource what is locked, or the source of a merge; else null
 * @param target of a merge; else null
 * @param began before the first call
 * @param done after the answer that it is in force
 * @param lifting before the first call that lifts it
 * @param lifted after the answer that it is lifted
 */
public record Moderation(
        Kind kind,
        @Nullable String user,
        @Nullable Resource resource,
        @Nullable Resource target,
        long began,
        long done,
        long lifting,
        long lifted) {
    public enum Kind {
        LOCK,
        BLOCK,
        HIDE,
        MERGE
    }

    /** Whether it refuses what this user adds to this resource. */
    public boolean forbids(String writer, Resource written) {
        return kind == Kind.LOCK ? written.equals(resource) : writer.equals(user);
    }

    /** Whether it was certainly in force when this version was given out. */
    public boolean wasInForceAt(long version) {
        return done + Operation.LEAD_MICROS < version && version < lifting;
    }

    /** Whether it may have been at work between these two times or versions. */
    public boolean overlaps(long from, long to) {
        return began <= to && from <= lifted + Operation.LEAD_MICROS;
    }
}
