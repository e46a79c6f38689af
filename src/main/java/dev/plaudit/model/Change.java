package dev.plaudit.model;

import org.jspecify.annotations.Nullable;

/**
 * One real change, as the log and the event bus tell it.
 *
 * @param user null for a change of owner, and once the user is erased
 * @param reaction for an unlike, the one that was removed; so too {@code likedAt}
 */
public record Change(
        String eventId,
        Op op,
        Source source,
        String type,
        String id,
        @Nullable String user,
        @Nullable String reaction,
        @Nullable String owner,
        @Nullable Moment likedAt,
        Moment at,
        long count,
        long version) {

    public enum Op implements Word {
        LIKE,
        UNLIKE,
        REACT,
        OWNER
    }

    public enum Source implements Word {
        USER,
        IMPORT,
        ADMIN
    }

    /** No two changes in a partition share a version. */
    public static String eventId(long version, int partition) {
        return version + "-" + partition;
    }
}
