package dev.plaudit.internal.request;

import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.SeriesSpan;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of the rankings or the series, which are folded from the log. A null list of types stands for all. */
public sealed interface ReportQuery extends Request {

    /**
     * @param by null for the type's default
     * @param createdAfter if set, only resources with a later {@code createdAt}
     */
    record RankingQuery(
            String type,
            Group group,
            @Nullable RankBy by,
            @Nullable Moment createdAfter,
            @Nullable String viewer,
            int limit,
            @Nullable String cursor,
            boolean fresh)
            implements ReportQuery {
        static RankingQuery from(Fields fields) {
            return new RankingQuery(
                    fields.name("type"),
                    readGroup(fields),
                    fields.has("by") ? fields.choice("by", RankBy.LIKES) : null,
                    fields.has("createdAfter") ? readTime(fields, "createdAfter") : null,
                    fields.optional("viewer", Fields::user),
                    readLimit(fields),
                    fields.optional("cursor", Fields::text),
                    fields.flag("fresh", true));
        }

        @Override
        public int weight() {
            return limit;
        }

        private static Group readGroup(Fields fields) {
            if (fields.has("parent") && fields.has("owner")) {
                throw Problem.invalid("parent and owner cannot be used together");
            }
            if (fields.has("parent")) {
                return new Group(Group.GroupedBy.PARENT, fields.resourceId("parent"));
            }
            return fields.has("owner") ? new Group(Group.GroupedBy.OWNER, fields.user("owner")) : Group.WHOLE_TYPE;
        }
    }

    /** @param since if set, each resource's likes after it are counted */
    record ReceivedQuery(
            String user,
            @Nullable List<String> types,
            @Nullable Moment since,
            int limit,
            @Nullable String cursor,
            boolean fresh)
            implements ReportQuery {
        static ReceivedQuery from(Fields fields) {
            return new ReceivedQuery(
                    fields.user("user"),
                    fields.types(),
                    fields.has("since") ? readTime(fields, "since") : null,
                    readLimit(fields),
                    fields.optional("cursor", Fields::text),
                    fields.flag("fresh", true));
        }

        public ReceivedQuery withTypes(List<String> allowed) {
            return new ReceivedQuery(user, allowed, since, limit, cursor, fresh);
        }

        @Override
        public int weight() {
            return 5 * limit;
        }
    }

    record SeriesQuery(Resource resource, SeriesSpan span, boolean fresh) implements ReportQuery {

        static SeriesQuery from(Fields fields) {
            return new SeriesQuery(fields.resource(), readSpan(fields), fields.flag("fresh", false));
        }

        @Override
        public int weight() {
            return Paging.MAX_LIMIT;
        }
    }

    record UserSeriesQuery(String user, @Nullable List<String> types, SeriesSpan span, boolean fresh)
            implements ReportQuery {

        static UserSeriesQuery from(Fields fields) {
            return new UserSeriesQuery(
                    fields.user("user"), fields.types(), readSpan(fields), fields.flag("fresh", false));
        }

        public UserSeriesQuery withTypes(@Nullable List<String> allowed) {
            return new UserSeriesQuery(user, allowed, span, fresh);
        }

        @Override
        public int weight() {
            return Paging.MAX_LIMIT;
        }
    }

    private static int readLimit(Fields fields) {
        return fields.number("limit", 20, 1, Paging.MAX_LIMIT);
    }

    private static SeriesSpan readSpan(Fields fields) {

        return SeriesSpan.of(
                fields.choice("step", SeriesSpan.Step.DAY),
                readTime(fields, "from"),
                fields.has("to") ? readTime(fields, "to") : Moment.now());
    }

    private static Moment readTime(Fields fields, String field) {
        Moment time = fields.time(field);
        if (time.micros() < 0 || time.toUtc().getYear() >= 9999) {
            throw Problem.invalid(field + " must be in the years 1970 to 9998");
        }
        return time;
    }
}
