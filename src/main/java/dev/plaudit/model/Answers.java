package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What requests are answered with, in the shape of their JSON. */
public final class Answers {
    private Answers() {}

    /**
     * The outcome of a like or an unlike.
     *
     * @param superseded true if the user had acted later, and otherwise null
     * @param remainingToday for an end user on a type with {@code perDay}, how many new likes are left
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Receipt(
            @JsonUnwrapped Summary summary,
            @JsonUnwrapped Stance stance,
            String user,
            boolean changed,
            @Nullable Boolean superseded,
            @Nullable Integer remainingToday) {}

    /** One resource, with whichever parts were asked for. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record View(
            @JsonUnwrapped Summary summary,
            @JsonUnwrapped @Nullable Stance stance,
            @Nullable String user,
            @Nullable String owner,
            @Nullable Boolean fresh,
            @Nullable String parent,
            @Nullable String scope) {}

    /**
     * An item of a feed page or of a ranking.
     *
     * @param sortValue in a ranking by one of the type's {@code sorts}, what it is ranked by
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Item(
            @JsonUnwrapped Summary summary,
            @JsonUnwrapped @Nullable Stance stance,
            @Nullable List<Liker> likers,
            @Nullable Integer likersCount,
            @Nullable Double sortValue) {}

    public record Feed(List<Item> items, boolean fresh) {}

    /** @param results for each op, its own answer or a {@link Failure} */
    public record Results(List<Object> results) {}

    public record Failure(Problem error) {}

    /** @param score the sum of the scores of all that the user owns */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Totals(
            String user,
            long given,
            long received,
            @Nullable Profile profile,
            boolean fresh,
            long score,
            @Nullable Boolean blocked) {}

    /** @param likes in a list for one reaction, those that hold it */
    public record Ranked(String type, String id, long likes, long score) {}

    /**
     * @param since where the window starts; null for all time
     * @param fresh false while the list is catching up, and so may be more than ten seconds old
     */
    public record Ranking(List<Ranked> items, @Nullable Moment since, boolean fresh) {}

    /** What the resources that a user owns add up to, as in {@link Ranked}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record RankedOwner(
            String user, long likes, long score, @Nullable Profile profile) {}

    /** A top list of owners, which is otherwise as a {@link Ranking}. */
    public record OwnerRanking(
            List<RankedOwner> items, @Nullable Moment since, boolean fresh) {}

    /**
     * @param next null only when a walk from the newest change has reached the oldest
     * @param more whether the log already goes on past {@code next}
     */
    public record Log(List<Change> items, @Nullable String next, boolean more) {}

    /**
     * A line of an export: a like, which alone has {@code likedAt}; an owner; other attributes; a profile; a hidden like; a lock; or
     * a block.
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Line(
            @Nullable String type,
            @Nullable String resource,
            @Nullable String user,
            @Nullable String reaction,
            @Nullable Moment likedAt,
            @Nullable String owner,
            @Nullable Profile profile,
            @Nullable Map<String, Integer> chosen,
            @Nullable String parent,
            @Nullable Long base,
            @Nullable Boolean locked,
            @Nullable String scope,
            @Nullable Boolean trashed,
            @Nullable Moment createdAt,
            @Nullable Line hidden,
            @Nullable BlockLine block) {

        public static Line of(Resource resource, Liker like) {
            return line(resource, like.user(), like, null, null, Attributes.NONE, null, null);
        }

        public static Line ofOwner(Resource resource, String owner) {
            return line(resource, null, null, owner, null, Attributes.NONE, null, null);
        }

        public static Line ofProfile(String user, @Nullable Profile profile) {
            return line(null, user, null, null, profile, Attributes.NONE, null, null);
        }

        public static Line of(String type, String id, Attributes set) {
            return line(new Resource(type, id), null, null, null, null, set, null, null);
        }

        public static Line ofHidden(Line like) {
            return line(null, null, null, null, null, Attributes.NONE, like, null);
        }

        public static Line ofBlock(BlockLine block) {
            return line(null, null, null, null, null, Attributes.NONE, null, block);
        }

        private static Line line(
                @Nullable Resource resource,
                @Nullable String user,
                @Nullable Liker like,
                @Nullable String owner,
                @Nullable Profile profile,
                Attributes set,
                @Nullable Line hidden,
                @Nullable BlockLine block) {
            return new Line(
                    resource == null ? null : resource.type(),
                    resource == null ? null : resource.id(),
                    user,
                    like == null ? null : like.reaction(),
                    like == null ? null : like.likedAt(),
                    owner,
                    profile,
                    like == null ? null : like.chosen(),
                    set.parent(),
                    set.base(),
                    set.locked(),
                    set.scope(),
                    set.trashed(),
                    set.createdAt(),
                    hidden,
                    block);
        }
    }

    /** @param userHash the SHA-256 of the user's id, in hexadecimal */
    public record BlockLine(String userHash, boolean hide) {}

    /**
     * One of a user's resources, with who has liked it lately.
     *
     * @param added its likes with a score above 0 since the time that was asked for, up to 100
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Received(
            @JsonUnwrapped Summary summary,
            List<Liker> likers,
            @JsonProperty("new") @Nullable Long added) {}

    public record SeriesStep(Moment start, long likes, long score) {}

    /** @param fresh false while the counts are catching up, and so may be more than ten seconds old */
    public record Series(List<SeriesStep> items, boolean fresh) {}

    public record Removed(long removed, boolean done) {}

    public record Moved(long moved, boolean done) {}

    public record Hidden(long hidden, boolean done) {}

    public record Restored(long restored, boolean done) {}

    /** @param user null once erased, or if it is not known */
    public record Block(@Nullable String user, String userHash, boolean hide, Moment since) {}

    /** @param of how many of the user's likes were looked at, with or without an owner */
    public record Affinity(List<Favourite> items, int of, boolean fresh) {}

    /** How much of one user's likes went to one owner's work. */
    public record Favourite(String owner, long likes, long score) {}

    public record Warmed(int warmed) {}

    public record Difference(String kind, String subject, String expected, String found, boolean repaired) {}

    public record Verified(
            long checked,
            List<Difference> differences,
            @Nullable String next) {}

    /**
     * @param changes how many all nodes have journalled; it starts again when Redis does
     * @param problems what has failed on the answering node in the last ten seconds
     */
    public record Status(
            String redis,
            String mysql,
            long backlog,
            long lagMs,
            long changes,
            List<String> types,
            List<StatusProblem> problems,
            List<StatusCount> degraded,
            @Nullable Moment lastLoss,
            @Nullable Loss lost,
            List<WebhookStatus> webhooks) {}

    /**
     * What went with Redis's data: changes of this period that MySQL did not have yet.
     *
     * @param changes how many of them a node had counted; there may be more
     */
    public record Loss(Moment from, Moment to, long changes) {
        /** One period that covers both. */
        public Loss plus(Loss other) {
            return new Loss(
                    new Moment(Math.min(from.micros(), other.from.micros())),
                    new Moment(Math.max(to.micros(), other.to.micros())),
                    changes + other.changes);
        }
    }

    /**
     * @param cursor of the log; every matching change up to it has been delivered
     * @param lagMs how long the oldest waiting change has been in the log
     * @param failures how often the waiting delivery has failed
     * @param lastError stays after the webhook has recovered
     * @param skippedAt when {@code log.retention} had last deleted changes before their delivery
     */
    public record WebhookStatus(
            String name,
            String cursor,
            long lagMs,
            int failures,
            @Nullable Moment retryAt,
            @Nullable String lastError,
            @Nullable Moment lastErrorAt,
            @Nullable Moment skippedAt) {}

    /**
     * @param kind {@code busy}, {@code away}, {@code refusing} or {@code bug}
     * @param detail the last failure, in the server's own words
     */
    public record StatusProblem(String component, String kind, Moment since, String detail) {}

    /** @param reason the code that writes were refused with, or {@code not_fresh} */
    public record StatusCount(String reason, long count, Moment since) {}
}
