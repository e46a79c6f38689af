package dev.plaudit.internal.request;

import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.query.Cursor;
import dev.plaudit.internal.value.query.ExportRange;
import dev.plaudit.internal.value.query.LogFilter;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.TopWindow;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that only reads. Where {@code fresh} is false, the caller would rather not wait for the latest changes. */
public sealed interface Query extends Request {

    /** @param namesUser whether the answer names the viewer, in place of the owner */
    record SummaryQuery(Resource resource, @Nullable String viewer, boolean namesUser, boolean fresh) implements Query {
        static SummaryQuery summary(Fields fields) {
            return new SummaryQuery(
                    fields.resource(), fields.optional("viewer", Fields::user), false, wantsFresh(fields));
        }

        static SummaryQuery liked(Fields fields) {
            return new SummaryQuery(fields.resource(), fields.user("user"), true, wantsFresh(fields));
        }
    }

    record LookupQuery(
            List<Resource> resources,
            @Nullable String viewer,
            @Nullable FirstLikers likers,
            boolean fresh) implements Query {
        public static final int MAX_RESOURCES = 100;

        static LookupQuery feed(Fields fields) {
            String type = fields.name("type");
            List<Resource> resources = fields.list(
                    "id", MAX_RESOURCES, id -> new Resource(type, IdRules.resourceId("id", Fields.id("id", id))));
            return new LookupQuery(resources, fields.optional("viewer", Fields::user), null, wantsFresh(fields));
        }

        static LookupQuery from(Fields fields) {
            return new LookupQuery(
                    fields.resources(MAX_RESOURCES),
                    fields.optional("viewer", Fields::user),
                    fields.has("likers") ? fields.object("likers", FirstLikers::from) : null,
                    wantsFresh(fields));
        }

        @Override
        public int weight() {
            int friends = likers == null || likers.among == null ? 0 : likers.among.size();
            return 1 + resources.size() * (1 + friends / 50 + (likers == null ? 0 : likers.paging.limit()));
        }
    }

    /** @param among if set, only these users count */
    record FirstLikers(Paging paging, @Nullable List<String> among) {
        private static final int MAX_FRIENDS = 5000;

        static FirstLikers from(Fields fields) {
            return new FirstLikers(
                    Paging.first(
                            fields.choice("order", Paging.Order.NEWEST),
                            fields.number("limit", 3, 1, Paging.MAX_LIMIT)),
                    fields.has("among")
                            ? fields.list("among", MAX_FRIENDS, user -> IdRules.user("among", Fields.id("among", user)))
                            : null);
        }
    }

    /** @param reaction if set, only the likes that hold it */
    record LikersQuery(Resource resource, @Nullable String reaction, Paging paging, boolean fresh) implements Query {
        static LikersQuery from(Fields fields) {
            return new LikersQuery(
                    fields.resource(), readReactionFilter(fields), readPaging(fields), wantsFresh(fields));
        }

        @Override
        public int weight() {
            return paging.limit();
        }
    }

    /** @param types null for all */
    record UserQuery(String user, @Nullable List<String> types, boolean showsBlock, boolean fresh) implements Query {

        public UserQuery seeing(@Nullable List<String> only, boolean block) {
            return new UserQuery(user, only, block, fresh);
        }

        static UserQuery from(Fields fields) {
            return new UserQuery(fields.user("user"), fields.types(), true, wantsFresh(fields));
        }
    }

    /** @param types null for all */
    record HistoryQuery(
            String user,
            @Nullable List<String> types,
            @Nullable String reaction,
            Paging paging,
            boolean fresh) implements Query {

        public HistoryQuery withTypes(@Nullable List<String> only) {
            return new HistoryQuery(user, only, reaction, paging, fresh);
        }

        static HistoryQuery from(Fields fields) {

            return new HistoryQuery(
                    fields.user("user"),
                    readType(fields),
                    readReactionFilter(fields),
                    readPaging(fields),
                    wantsFresh(fields));
        }
    }

    /** @param by null for the type's default */
    record TopQuery(
            String type,
            TopWindow window,
            @Nullable RankBy by,
            @Nullable String reaction,
            int limit,
            boolean fresh) implements Query {
        static TopQuery from(Fields fields) {
            if (fields.has("by") && fields.has("reaction")) {
                throw Problem.invalid("by and reaction cannot be used together");
            }
            return new TopQuery(
                    fields.name("type"),
                    fields.choice("window", TopWindow.DAY),
                    fields.has("by") ? fields.choice("by", RankBy.LIKES, List.of(RankBy.LIKES, RankBy.SCORE)) : null,
                    readReaction(fields),
                    fields.number("limit", 20, 1, Paging.MAX_LIMIT),
                    fields.flag("fresh", false));
        }
    }

    /** @param after a cursor, {@link #NOW}, or null for the start */
    record EventsQuery(@Nullable String after, int limit, Duration waitFor, LogFilter filter, Paging.Order order)
            implements Query {
        public static final String NOW = "now";

        public EventsQuery withTypes(@Nullable List<String> only) {
            return new EventsQuery(
                    after, limit, waitFor, new LogFilter(only, filter.id(), filter.user(), filter.owner()), order);
        }

        static String readAfter(Fields fields, String field) {
            String after = fields.text(field);
            if (!after.matches(NOW + "|\\d{1,18}")) {
                throw Problem.invalid(field + " must be now, or a cursor: the next of an earlier answer");
            }
            return after;
        }

        static EventsQuery from(Fields fields) {
            wantsFresh(fields); // allowed on any read, though this one trails by design
            String after = fields.optional("after", EventsQuery::readAfter);
            Paging.Order order = fields.choice("order", Paging.Order.OLDEST);
            if (order == Paging.Order.NEWEST && fields.has("wait")) {
                throw Problem.invalid("wait cannot be used with order=newest");
            }
            return new EventsQuery(
                    after,
                    fields.number("limit", 100, 1, 1000),
                    Duration.ofSeconds(fields.number("wait", 0, 0, 30)),
                    new LogFilter(
                            readType(fields),
                            fields.optional("id", Fields::resourceId),
                            fields.optional("user", Fields::user),
                            fields.optional("owner", Fields::user)),
                    order);
        }

        @Override
        public Duration timeout() {
            return waitFor.plus(DEFAULT_TIMEOUT);
        }
    }

    record ExportQuery(ExportRange range, boolean fresh) implements Query {
        public ExportQuery withTypes(@Nullable List<String> only) {
            return new ExportQuery(new ExportRange(only, range.user(), range.cursor(), range.limit()), fresh);
        }

        static ExportQuery from(Fields fields) {
            return new ExportQuery(
                    new ExportRange(
                            readType(fields),
                            fields.optional("user", Fields::user),
                            fields.optional("cursor", Fields::text),
                            fields.number("limit", 1000, 1, 5000)),
                    wantsFresh(fields));
        }

        @Override
        public int weight() {
            return range.limit();
        }
    }

    /** Only fails if the resource's scope or trash keeps the caller from it. */
    record AccessQuery(Resource resource) implements Query {}

    /** @param types the only ones that the answer may name, or null for all */
    record StatusQuery(@Nullable List<String> types) implements Query {}

    /** @param users if set, only their blocks */
    record BlocksQuery(
            @Nullable List<String> users, @Nullable Long beforeVersion, int limit) implements Query {
        static BlocksQuery from(Fields fields) {
            List<String> users = fields.has("user")
                    ? fields.list("user", Paging.MAX_LIMIT, user -> IdRules.user("user", Fields.id("user", user)))
                    : null;
            if (users != null && users.isEmpty()) {
                throw Problem.invalid("user must name at least one user");
            }
            return new BlocksQuery(
                    users,
                    fields.has("cursor")
                            ? Cursor.read(fields.text("cursor"), 1, parts -> Long.valueOf(parts.get(0)))
                            : null,
                    fields.number("limit", 20, 1, Paging.MAX_LIMIT));
        }
    }

    /** @param types null for all */
    record AffinityQuery(String user, @Nullable List<String> types) implements Query {
        public AffinityQuery withTypes(@Nullable List<String> only) {
            return new AffinityQuery(user, only);
        }

        static AffinityQuery from(Fields fields) {
            return new AffinityQuery(fields.user("user"), fields.types());
        }

        @Override
        public int weight() {
            return 1000;
        }
    }

    /** Such pages may be short, so they have no numbers. */
    private static @Nullable String readReactionFilter(Fields fields) {
        if (fields.has("reaction") && fields.has("page")) {
            throw Problem.invalid("reaction and page cannot be used together: follow next as the cursor");
        }
        return fields.optional("reaction", Fields::reaction);
    }

    private static Paging readPaging(Fields fields) {
        Paging.Order order = fields.choice("order", Paging.Order.NEWEST);
        int limit = fields.number("limit", 20, 1, Paging.MAX_LIMIT);
        Moment start = fields.has("start") ? fields.time("start") : null;
        if (fields.has("page") && (fields.has("cursor") || start != null)) {
            throw Problem.invalid((start == null ? "cursor" : "start") + " and page cannot be used together");
        }
        if (fields.has("cursor")) {
            return Paging.after(order, limit, fields.text("cursor"));
        }
        return start != null
                ? Paging.startingAt(order, limit, start)
                : Paging.numbered(order, limit, fields.number("page", 1, 1, Paging.lastPage(limit)));
    }

    private static @Nullable String readReaction(Fields fields) {
        return fields.has("reaction") ? IdRules.reaction("reaction", fields.text("reaction")) : null;
    }

    /** At most one type; null for all. */
    private static @Nullable List<String> readType(Fields fields) {
        return fields.has("type") ? List.of(fields.name("type")) : null;
    }

    private static boolean wantsFresh(Fields fields) {
        return fields.flag("fresh", true);
    }
}
