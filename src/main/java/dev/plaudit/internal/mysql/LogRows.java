package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.LogFilter;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads, scrubs and purges the log, which {@link LogWriter} appends to. */
public final class LogRows {
    static final String HEAD = "log.head";
    private static final String PURGED = "log.purged";

    /** @param purged the position of the newest change that is gone */
    public record Bounds(long purged, long head) {}

    public record Entry(long position, Change change) {}

    private LogRows() {}

    public static Future<Bounds> bounds(SqlSession session) {
        return session.list(
                        Sql.of("SELECT name, content FROM #state WHERE name IN (?, ?)", HEAD, PURGED),
                        row -> Map.entry(RowValues.text(row, 0), Long.parseLong(RowValues.text(row, 1))))
                .map(Maps::of)
                .map(found -> new Bounds(found.getOrDefault(PURGED, 0L), found.getOrDefault(HEAD, 0L)));
    }

    /** Where a stretch of so many changes ends, or the limit if that comes first. */
    public static Future<Long> endOfStretch(SqlSession session, long after, long limit, int changes) {
        Sql sql = Sql.of(
                "SELECT seq FROM #events WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT 1 OFFSET ?",
                after,
                limit,
                changes - 1);
        return session.first(sql, row -> row.getLong(0)).map(end -> end.orElse(limit));
    }

    public static Future<List<Entry>> read(SqlSession session, long after, long upTo, LogFilter filter, int most) {
        Sql sql = Sql.of(
                        "SELECT seq, op, source, type, resource_id, user_id, reaction, owner_id, liked_at, like_count,"
                                + " version, partition_no, COALESCE(changed_at, version), chosen, previous, attributes"
                                + " FROM #events WHERE seq > ? AND seq <= ?",
                        after,
                        upTo)
                .addIfSet("AND type = ?", filter.type())
                .addIfSet("AND resource_id = ?", filter.id())
                .addIfSet("AND user_id = ?", filter.user());
        return session.list(sql.add("ORDER BY seq LIMIT ?", most), row -> new Entry(row.getLong(0), change(row)));
    }

    /** The resources of a type that a stretch has changed. */
    public static Future<List<Resource>> changed(SqlSession session, long after, long upTo, String type) {
        return session.list(
                Sql.of(
                        "SELECT DISTINCT type, resource_id FROM #events WHERE seq > ? AND seq <= ? AND type = ?",
                        after,
                        upTo,
                        type),
                row -> RowValues.resource(row, 0));
    }

    /** The first changes of a stretch that name someone as user or as owner, by position. */
    public static Future<Map<Long, Resource>> naming(SqlSession session, long after, long upTo, String user, int most) {
        return session.list(
                        Sql.of(
                                "SELECT seq, type, resource_id FROM #events WHERE seq > ? AND seq <= ?"
                                        + " AND ? IN (user_id, owner_id) ORDER BY seq LIMIT ?",
                                after,
                                upTo,
                                user,
                                most),
                        row -> Map.entry(row.getLong(0), RowValues.resource(row, 1)))
                .map(Maps::of);
    }

    public static Future<Void> scrub(SqlSession session, List<Long> positions, String user) {
        return session.runBy(
                positions,
                some -> Sql.of(
                                "UPDATE #events FORCE INDEX (PRIMARY) SET user_id = NULLIF(user_id, ?),"
                                        + " owner_id = NULLIF(owner_id, ?) WHERE seq",
                                user,
                                user)
                        .in(some));
    }

    /** Deletes some of the changes from before the cutoff, and answers whether there were any. */
    public static Future<Boolean> purge(SqlSession session, Moment cutoff, int most) {
        Sql lastOfThem = Sql.of(
                "SELECT MAX(seq) FROM (SELECT seq FROM #events WHERE seq < ? ORDER BY seq LIMIT ?) oldest",
                cutoff.micros(),
                most);
        return StateRows.lock(session, PURGED, "0")
                .compose(locked -> session.number(lastOfThem))
                .compose(last -> last == 0
                        ? succeededFuture(false)
                        : session.run(Sql.of("DELETE FROM #events WHERE seq <= ? ORDER BY seq LIMIT ?", last, most))
                                .compose(deleted -> StateRows.set(session, PURGED, last))
                                .map(true));
    }

    private static Change change(Row row) {
        long version = row.getLong(10);
        Change.Op op = Change.Op.valueOf(RowValues.text(row, 1).toUpperCase(Locale.ROOT));
        String reaction = RowValues.optionalText(row, 6);
        Map<String, Integer> previous = ReactionColumns.choice(row, 14);
        Attributes attributes =
                row.getValue(15) == null ? Attributes.NONE : Json.decodeValue(row.getBuffer(15), Attributes.class);
        return new Change(
                Change.eventId(version, row.getInteger(11)),
                op,
                Change.Source.valueOf(RowValues.text(row, 2).toUpperCase(Locale.ROOT)),
                RowValues.text(row, 3),
                RowValues.text(row, 4),
                RowValues.optionalText(row, 5),
                reaction,
                RowValues.optionalText(row, 7),
                row.getValue(8) == null ? null : RowValues.time(row, 8),
                new Moment(row.getLong(12)),
                row.getLong(9),
                version,
                ReactionColumns.choice(row, 13),
                op == Change.Op.UNLIKE ? Choices.of(reaction, previous) : previous,
                attributes.parent(),
                attributes.base(),
                attributes.locked());
    }
}
