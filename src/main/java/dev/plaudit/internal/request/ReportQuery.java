package dev.plaudit.internal.request;

import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.RankPosition;
import dev.plaudit.internal.value.query.SeriesSpan;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of the rankings or the series, which are folded from the log. A null list of types stands for all. */
public sealed interface ReportQuery extends Request {

    record RankingQuery(
            String type,
            Group group,
            RankBy by,
            @Nullable String viewer,
            int limit,
            @Nullable RankPosition after,
            boolean fresh)
            implements ReportQuery {

        static RankingQuery from(Fields fields) {
            if (fields.has("parent") == fields.has("owner")) {
                throw Problem.invalid("either parent or owner is required, and not both");
            }
            RankBy by = fields.choice("by", RankBy.LIKES);
            return new RankingQuery(
                    fields.name("type"),
                    fields.has("parent")
                            ? new Group(Group.GroupedBy.PARENT, fields.resourceId("parent"))
                            : new Group(Group.GroupedBy.OWNER, fields.user("owner")),
                    by,
                    fields.optional("viewer", Fields::user),
                    readLimit(fields),
                    fields.has("cursor") ? RankPosition.of(by, fields.text("cursor")) : null,
                    fields.flag("fresh", true));
        }

        @Override
        public int weight() {
            return limit;
        }
    }

    /** @param since if set, each resource's likes after it are counted */
    record ReceivedQuery(
            String user,
            @Nullable List<String> types,
            @Nullable Moment since,
            Paging paging,
            boolean fresh) implements ReportQuery {

        static ReceivedQuery from(Fields fields) {
            int limit = readLimit(fields);
            return new ReceivedQuery(
                    fields.user("user"),
                    fields.types(),
                    fields.has("since") ? readTime(fields, "since") : null,
                    fields.has("cursor")
                            ? Paging.after(Paging.Order.NEWEST, limit, fields.text("cursor"))
                            : Paging.first(Paging.Order.NEWEST, limit),
                    fields.flag("fresh", true));
        }

        public ReceivedQuery withTypes(List<String> allowed) {
            return new ReceivedQuery(user, allowed, since, paging, fresh);
        }

        @Override
        public int weight() {
            return 5 * paging.limit();
        }
    }

    record SeriesQuery(Resource resource, SeriesSpan span) implements ReportQuery {

        static SeriesQuery from(Fields fields) {
            return new SeriesQuery(fields.resource(), readSpan(fields));
        }

        @Override
        public int weight() {
            return Paging.MAX_LIMIT;
        }
    }

    record UserSeriesQuery(String user, @Nullable List<String> types, SeriesSpan span) implements ReportQuery {

        static UserSeriesQuery from(Fields fields) {
            return new UserSeriesQuery(fields.user("user"), fields.types(), readSpan(fields));
        }

        public UserSeriesQuery withTypes(@Nullable List<String> allowed) {
            return new UserSeriesQuery(user, allowed, span);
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
        fields.flag("fresh", true); // allowed on any read, though this one trails by design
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
