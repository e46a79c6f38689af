package dev.plaudit.internal.mysql.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.query.SeriesSpan;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Standing likes by the hour of {@code liked_at}, and by the day once they are over a month old. A like changes one row
 * in one of the two tables, and readers add both up, so it does not matter just when an hour joins its day.
 */
public final class CountRows {

    private static final String BY_HOUR = "#counts_by_hour";
    private static final String BY_DAY = "#counts_by_day";
    private static final String COLUMNS = "of_owner, type, id, period_start, reaction, likes, users, amount";

    /** @param windows how many of the windows that were asked for reach back to these likes */
    public record WindowSum(String id, String reaction, int windows, Counts counts) {}

    private CountRows() {}

    /** The midnight from which hours are read. Writers and {@link #rollUp} each keep a day more, for readers whose clocks differ. */
    public static Moment firstHour(Moment now) {
        return now.minus(SeriesSpan.HOURS_KEPT).startOfDay();
    }

    public static Future<Void> add(SqlSession session, Map<CountKey, Counts> gains, Moment now) {
        Moment midnight = firstHour(now).minus(Duration.ofDays(1));
        Map<CountKey, Counts> days = new LinkedHashMap<>();
        List<Map.Entry<CountKey, Counts>> hours = new ArrayList<>(gains.size());
        for (Map.Entry<CountKey, Counts> gain : gains.entrySet()) {
            if (gain.getKey().start().micros() < midnight.micros()) {
                days.merge(gain.getKey().byDayBefore(midnight), gain.getValue(), Counts::plus);
            } else {
                hours.add(gain);
            }
        }
        return add(session, BY_HOUR, hours).compose(added -> add(session, BY_DAY, days.entrySet()));
    }

    /** Every row of those resources or owners, by the day before the given midnight. */
    public static Future<Map<CountKey, Counts>> read(
            SqlSession session, boolean ofOwner, List<String> types, Ids ids, Moment midnight) {
        Map<CountKey, Counts> counts = new HashMap<>();
        return Futures.sequentially(
                        types.isEmpty() ? List.of() : List.of(BY_HOUR, BY_DAY),
                        table -> session.list(
                                        where(Sql.of("SELECT " + COLUMNS), table, ofOwner, types, ids),
                                        CountRows::entry)
                                .onSuccess(rows -> rows.forEach(row -> counts.merge(
                                        row.getKey().byDayBefore(midnight), row.getValue(), Counts::plus))))
                .map(counts);
    }

    /** The likes and the score of one resource or owner in each hour or day that has a row; a start may come twice. */
    public static Future<List<Answers.SeriesStep>> series(
            SqlSession session, boolean ofOwner, Map<String, Scoring> types, String id, SeriesSpan span) {
        if (types.isEmpty()) {
            return succeededFuture(List.of());
        }
        Sql sql = new Sql();
        for (String table : List.of(BY_HOUR, BY_DAY)) {
            sql.add(table.equals(BY_HOUR) ? "" : "UNION ALL")
                    .add("SELECT period_start, SUM(likes), SUM(amount * CASE WHEN FALSE THEN 0");
            types.forEach((type, scoring) -> scoring.weights()
                    .forEach((reaction, weight) ->
                            sql.add("WHEN type = ? AND reaction = ? THEN " + weight, type, reaction)));
            where(sql.add("ELSE 1 END)"), table, ofOwner, List.copyOf(types.keySet()), Ids.of(List.of(id)))
                    .add("AND period_start >= ? AND period_start < ? GROUP BY period_start", span.from(), span.end());
        }
        return session.list(sql, row -> new Answers.SeriesStep(RowValues.time(row, 0), row.getLong(1), row.getLong(2)));
    }

    /** The end of the newest hour or day that has begun by that time, and in which a resource has any of those reactions. */
    public static Future<Optional<Moment>> endOfLastPeriod(
            SqlSession session, Resource resource, List<String> reactions, Moment time) {
        Sql sql = new Sql();
        for (String table : List.of(BY_HOUR, BY_DAY)) {
            sql.add(
                    table.equals(BY_HOUR)
                            ? "(SELECT period_start + INTERVAL 1 HOUR"
                            : "UNION ALL (SELECT period_start + INTERVAL 1 DAY");
            where(sql, table, false, List.of(resource.type()), Ids.of(List.of(resource.id())))
                    .add("AND period_start <= ? AND users > 0 AND reaction", time)
                    .in(reactions)
                    .add("ORDER BY period_start DESC LIMIT 1)");
        }
        return session.list(sql, row -> RowValues.time(row, 0))
                .map(ends -> ends.stream().max(Comparator.comparingLong(Moment::micros)));
    }

    /** @param starts of the windows, earliest first */
    public static Future<List<WindowSum>> windowSums(
            SqlSession session, boolean ofOwner, String type, Ids ids, List<Moment> starts) {
        Sql sql = Sql.of("SELECT id, reaction, 0");
        starts.forEach(start -> sql.add("+ (period_start >= ?)", start));
        where(sql.add("AS windows, SUM(likes), SUM(users), SUM(amount)"), BY_HOUR, ofOwner, List.of(type), ids)
                .add("AND period_start >= ? GROUP BY id, reaction, windows", starts.get(0));
        return session.list(
                sql,
                row -> new WindowSum(
                        RowValues.text(row, 0), RowValues.text(row, 1), row.getInteger(2), counts(row, 3)));
    }

    /** The next ids of resources, or of owners, that have about so many hourly rows. */
    public static Future<IdRange> nextRange(SqlSession session, boolean ofOwner, String type, String after, int rows) {
        return IdRange.next(
                session,
                Sql.of("SELECT id FROM " + BY_HOUR + " WHERE of_owner = ? AND type = ?", ofOwner ? 1 : 0, type),
                "id",
                after,
                rows);
    }

    /** Whether {@link #rollUp} would find anything to do. */
    public static Future<Boolean> hasOldHours(SqlSession session, String type, IdRange range, Moment now) {
        return session.number(oldHours("SELECT 1", type, range, now).add("LIMIT 1"))
                .map(found -> found > 0);
    }

    /** Moves the hours that nobody reads any more into their days, for the resources and the owners in a range. */
    public static Future<Void> rollUp(SqlSession session, String type, IdRange range, Moment now) {
        return session.list(oldHours("SELECT " + COLUMNS, type, range, now), CountRows::entry)
                .compose(hours -> session.run(oldHours("DELETE", type, range, now))
                        .compose(deleted -> add(session, Maps.of(hours), now)));
    }

    private static Sql oldHours(String verb, String type, IdRange range, Moment now) {
        return range.restrict(
                Sql.of(
                        verb + " FROM " + BY_HOUR + " WHERE of_owner IN (0, 1) AND type = ? AND period_start < ?",
                        type,
                        firstHour(now).minus(Duration.ofDays(2))),
                "id");
    }

    public static Future<Void> deleteOwner(SqlSession session, List<String> types, String owner) {
        return Futures.sequentially(
                List.of(BY_HOUR, BY_DAY),
                table -> session.runBy(
                        types,
                        some -> Sql.of("DELETE FROM " + table + " WHERE of_owner = 1 AND id = ? AND type", owner)
                                .in(some)));
    }

    /** What the rows of a range of owners should hold: the sums of their resources' rows. */
    public static Future<Map<CountKey, Counts>> recountOwners(
            SqlSession session, String type, IdRange owners, Moment midnight) {
        Map<CountKey, Counts> counts = new HashMap<>();
        return Futures.sequentially(List.of(BY_HOUR, BY_DAY), table -> {
                    Sql sql = Sql.of(
                            "SELECT 1, r.type, r.group_id, c.period_start, c.reaction, SUM(c.likes), SUM(c.users), SUM(c.amount)"
                                    + " FROM #rankings r STRAIGHT_JOIN " + table
                                    + " c ON c.of_owner = 0 AND c.type = r.type AND c.id = r.resource_id"
                                    + " WHERE r.grouped_by = 'owner' AND r.type = ?",
                            type);
                    return session.list(
                                    owners.restrict(sql, "r.group_id")
                                            .add("GROUP BY r.group_id, r.type, c.period_start, c.reaction"),
                                    CountRows::entry)
                            .onSuccess(rows -> rows.forEach(row ->
                                    counts.merge(row.getKey().byDayBefore(midnight), row.getValue(), Counts::plus)));
                })
                .map(counts);
    }

    /** What the rows of those resources should hold, counted from {@code likes}. */
    public static Future<Map<CountKey, Counts>> recount(SqlSession session, String type, Ids ids, Moment midnight) {
        Map<CountKey, Counts> counts = new HashMap<>();
        // Plain likes are grouped apart, since grouping by so wide a column as chosen is several times slower.
        return session.list(likeGroups(type, ids, midnight, "chosen IS NULL", ""), row -> row)
                .compose(groups -> {
                    List<Row> plain = groups.stream()
                            .filter(group -> group.getInteger(4) == 1)
                            .toList();
                    plain.forEach(group -> addGroup(counts, type, group, null));
                    return plain.size() == groups.size()
                            ? succeededFuture(List.<Row>of())
                            : session.list(
                                    likeGroups(type, ids, midnight, "chosen", "AND chosen IS NOT NULL"), row -> row);
                })
                .onSuccess(groups ->
                        groups.forEach(group -> addGroup(counts, type, group, ReactionColumns.choice(group, 4))))
                .map(counts);
    }

    private static Sql likeGroups(String type, Ids ids, Moment midnight, String choice, String condition) {
        Sql sql = Sql.of(
                "SELECT resource_id, reaction, TIMESTAMPDIFF(HOUR, '1970-01-01', IF(liked_at < ?, DATE(liked_at), liked_at)) AS h,"
                        + " COUNT(*), " + choice + " AS choice FROM #likes FORCE INDEX (PRIMARY) WHERE type = ? "
                        + condition,
                midnight,
                type);
        return ids.restrict(sql, "resource_id").add("GROUP BY resource_id, reaction, h, choice");
    }

    private static void addGroup(
            Map<CountKey, Counts> counts, String type, Row group, @Nullable Map<String, Integer> chosen) {
        Moment start = new Moment(TimeUnit.HOURS.toMicros(group.getLong(2)));
        Counts.ofLikes(
                group.getLong(3),
                Choices.of(RowValues.text(group, 1), chosen),
                (reaction, each) -> counts.merge(
                        new CountKey(false, type, RowValues.text(group, 0), start, reaction), each, Counts::plus));
    }

    private static Future<Void> add(SqlSession session, String table, Collection<Map.Entry<CountKey, Counts>> gains) {
        return session.insert(
                table + " (" + COLUMNS + ")",
                gains.stream()
                        .filter(gain -> !gain.getValue().equals(Counts.ZERO))
                        .map(gain -> row(gain.getKey(), gain.getValue()))
                        .toList(),
                "likes = likes + VALUES(likes), users = users + VALUES(users), amount = amount + VALUES(amount)");
    }

    private static Sql where(Sql sql, String table, boolean ofOwner, List<String> types, Ids ids) {
        sql.add("FROM " + table + " FORCE INDEX (PRIMARY) WHERE of_owner = ? AND type", ofOwner ? 1 : 0)
                .in(types);
        return ids.restrict(sql, "id");
    }

    private static @Nullable Object[] row(CountKey key, Counts counts) {
        return SqlSession.row(
                key.ofOwner() ? 1 : 0,
                key.type(),
                key.id(),
                key.start(),
                key.reaction(),
                counts.likes(),
                counts.users(),
                counts.amount());
    }

    private static Map.Entry<CountKey, Counts> entry(Row row) {
        return Map.entry(
                new CountKey(
                        row.getInteger(0) == 1,
                        RowValues.text(row, 1),
                        RowValues.text(row, 2),
                        RowValues.time(row, 3),
                        RowValues.text(row, 4)),
                counts(row, 5));
    }

    private static Counts counts(Row row, int column) {
        return new Counts(row.getLong(column), row.getLong(column + 1), row.getLong(column + 2));
    }
}
