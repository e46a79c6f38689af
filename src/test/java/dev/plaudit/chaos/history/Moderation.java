package dev.plaudit.chaos.history;

import dev.plaudit.model.Resource;
import org.jspecify.annotations.Nullable;

/**
 * One admin call, which was repeated until it was done. One that is never lifted has its end as all three of the later times.
 *
 * @param user whom it is about; null for a call about a resource
 * @param resource what it is about; null for a call about a user
 * @param argument the id of the user or the resource that a merge is into, or the reaction that is cleared
 * @param began before the first call
 * @param done after the answer that it is in force
 * @param lifting before the first call that lifts it
 * @param lifted after the answer that it is lifted
 */
public record Moderation(
        Kind kind,
        @Nullable String user,
        @Nullable Resource resource,
        @Nullable String argument,
        long began,
        long done,
        long lifting,
        long lifted) {

    public enum Kind {
        LOCK,
        BLOCK,
        HIDE,
        MERGE,
        MERGE_USER,
        REMOVE,
        CLEAR_REACTION,
        ERASE
    }

    /** Whether it is about this user's like of this resource. */
    public boolean covers(String liker, Resource liked) {
        return liker.equals(user) || liked.equals(resource);
    }

    /** Whether it refuses what this user adds to this resource. */
    public boolean forbids(String writer, Resource written) {
        return (kind == Kind.LOCK || kind == Kind.BLOCK || kind == Kind.HIDE) && covers(writer, written);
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
