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
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Receipt(
            @JsonUnwrapped Summary summary,
            @JsonUnwrapped Stance stance,
            String user,
            boolean changed,
            @Nullable Boolean superseded) {
        public Receipt(Summary summary, Stance stance, String user, boolean changed) {
            this(summary, stance, user, changed, null);
        }
    }

    /** One resource, with whichever parts were asked for. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record View(
            @JsonUnwrapped Summary summary,
            @JsonUnwrapped @Nullable Stance stance,
            @Nullable String user,
            @Nullable String owner,
            @Nullable Boolean fresh,
            @Nullable String parent) {
        public View(
                Summary summary,
                @Nullable Stance stance,
                @Nullable String user,
                @Nullable String owner,
                @Nullable Boolean fresh) {
            this(summary, stance, user, owner, fresh, null);
        }
    }

    /** An item of a feed page. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Item(
            @JsonUnwrapped Summary summary,
            @JsonUnwrapped @Nullable Stance stance,
            @Nullable List<Liker> likers,
            @Nullable Integer likersCount) {}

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
            @Nullable Boolean blocked) {
        public Totals(String user, long given, long received, @Nullable Profile profile, boolean fresh) {
            this(user, given, received, profile, fresh, received, null);
        }
    }

    /** @param likes in a list for one reaction, those that hold it */
    public record Ranked(String type, String id, long likes, long score) {
        public Ranked(String type, String id, long likes) {
            this(type, id, likes, likes);
        }
    }

    /**
     * @param since where the window starts; null for all time
     * @param fresh false while the list is catching up, and so may be more than ten seconds old
     */
    public record Ranking(List<Ranked> items, @Nullable Moment since, boolean fresh) {
        public Ranking(List<Ranked> items) {
            this(items, null, true);
        }
    }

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
            @Nullable Line hidden,
            @Nullable BlockLine block) {
        public Line(
                @Nullable String type,
                @Nullable String resource,
                @Nullable String user,
                @Nullable String reaction,
                @Nullable Moment likedAt,
                @Nullable String owner,
                @Nullable Profile profile) {
            this(type, resource, user, reaction, likedAt, owner, profile, null, null, null, null, null, null);
        }

        public static Line of(Resource resource, Liker like) {
            return new Line(
                    resource.type(),
                    resource.id(),
                    like.user(),
                    like.reaction(),
                    like.likedAt(),
                    null,
                    null,
                    like.chosen(),
                    null,
                    null,
                    null,
                    null,
                    null);
        }

        public static Line of(String type, String id, Attributes set) {
            return new Line(
                    type, id, null, null, null, null, null, null, set.parent(), set.base(), set.locked(), null, null);
        }

        public static Line ofHidden(Line like) {
            return new Line(null, null, null, null, null, null, null, null, null, null, null, like, null);
        }

        public static Line ofBlock(BlockLine block) {
            return new Line(null, null, null, null, null, null, null, null, null, null, null, null, block);
        }
    }

    /** @param userHash the SHA-256 of the user's id, in hexadecimal */
    public record BlockLine(String userHash, boolean hide) {}

    /**
     * One of a user's resources, with who has liked it lately.
     *
     * @param added its likes since the time that was asked for, up to 100
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Received(
            @JsonUnwrapped Summary summary,
            List<Liker> likers,
            @JsonProperty("new") @Nullable Long added) {}

    public record SeriesStep(Moment start, long likes) {}

    /** @param fresh false while the counts are catching up, and so may be more than ten seconds old */
    public record Series(List<SeriesStep> items, boolean fresh) {}

    public record Removed(long removed, boolean done) {}

    public record Moved(long moved, boolean done) {}

    public record Hidden(long hidden, boolean done) {}

    public record Restored(long restored, boolean done) {}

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
            @Nullable Moment lastLoss) {
        public Status(String redis, String mysql, long backlog, long lagMs, long changes, List<String> types) {
            this(redis, mysql, backlog, lagMs, changes, types, List.of(), List.of(), null);
        }
    }

    /**
     * @param kind {@code busy}, {@code away}, {@code refusing} or {@code bug}
     * @param detail the last failure, in the server's own words
     */
    public record StatusProblem(String component, String kind, Moment since, String detail) {}

    /** @param reason the code that writes were refused with, or {@code not_fresh} */
    public record StatusCount(String reason, long count, Moment since) {}
}
