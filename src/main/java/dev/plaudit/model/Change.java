package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One real change, as the log and the event bus tell it.
 *
 * @param user null for a change of owner, and once the user is erased
 * @param reaction for an unlike, the one that was removed; so too {@code likedAt}
 * @param chosen what the user has afterwards, as in {@link Stance}
 * @param previous for a {@code react} or an {@code unlike}, the reactions and amounts before it
 * @param parent for an {@code owner}, the attribute as it then stands; so too {@code base} and the others
 * @param score the resource's afterwards, by the weights of that time; null for a change that an earlier release logged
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
        long version,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Integer> chosen,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Integer> previous,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String parent,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long base,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean locked,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String scope,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean trashed,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Moment createdAt,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long score) {
    /** For an {@code owner}, the attributes as they then stand. */
    public Attributes attributes() {
        return new Attributes(parent, base, locked, scope, trashed, createdAt);
    }

    public Change withReactions(
            String newReaction, @Nullable Map<String, Integer> newChosen, @Nullable Map<String, Integer> newPrevious) {
        return new Change(
                eventId,
                op,
                source,
                type,
                id,
                user,
                newReaction,
                owner,
                likedAt,
                at,
                count,
                version,
                newChosen,
                newPrevious,
                parent,
                base,
                locked,
                scope,
                trashed,
                createdAt,
                score);
    }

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
