package dev.plaudit.internal.mysql.log;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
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
import java.util.function.UnaryOperator;

/** Reads and purges the log, which {@link LogWriter} appends to. */
public final class LogRows {

    /** Names in {@code state}. Whoever folds or indexes the log holds the lock of that row. */
    public static final String FOLDED = "log.folded";

    public static final String INDEXED = "log.indexed";

    static final String HEAD = "log.head";
    private static final String PURGED = "log.purged";

    /** The position of the newest change that is purged, that is folded, that is indexed, and that is written. */
    public record Bounds(long purged, long folded, long indexed, long head) {}

    public record Entry(long position, Change change) {}

    private LogRows() {}

    public static Future<Bounds> bounds(SqlSession session) {
        return session.list(
                        Sql.of("SELECT name, content FROM #state WHERE name")
                                .in(List.of(PURGED, FOLDED, INDEXED, HEAD)),
                        row -> Map.entry(RowValues.text(row, 0), Long.parseLong(RowValues.text(row, 1))))
                .map(Maps::of)
                .map(found -> new Bounds(
                        found.getOrDefault(PURGED, 0L),
                        found.getOrDefault(FOLDED, 0L),
                        found.getOrDefault(INDEXED, 0L),
                        found.getOrDefault(HEAD, 0L)));
    }

    /** Whether every change that was written before that time has been folded. */
    public static Future<Boolean> isFoldedUpTo(SqlSession session, Moment time) {
        return bounds(session)
                .compose(log -> session.number(Sql.of("SELECT MIN(seq) FROM #events WHERE seq > ?", log.folded())))
                .map(oldest -> oldest == 0 || oldest >= time.micros());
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

    /** @param where adds the {@code WHERE} clause and what follows it */
    public static Future<List<Entry>> read(SqlSession session, UnaryOperator<Sql> where) {
        Sql sql = Sql.of("SELECT seq, op, source, type, resource_id, user_id, reaction, owner_id, liked_at, like_count,"
                + " version, partition_no, COALESCE(changed_at, version), chosen, previous, attributes, score"
                + " FROM #events FORCE INDEX (PRIMARY)");
        return session.list(where.apply(sql), row -> new Entry(row.getLong(0), change(row)));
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

    /** Takes someone's id out of those changes. They must have been folded, since the fold reads their owner. */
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

    /** Deletes some of the changes up to that position, and answers with the last of them, or 0 if there was none. */
    public static Future<Long> purge(SqlSession session, long upTo, int most) {
        Sql lastOfThem = Sql.of(
                "SELECT MAX(seq) FROM (SELECT seq FROM #events WHERE seq <= ? ORDER BY seq LIMIT ?) oldest",
                upTo,
                most);
        return StateRows.lock(session, PURGED, "0")
                .compose(locked -> session.number(lastOfThem))
                .compose(last -> last == 0
                        ? succeededFuture(last)
                        : session.run(Sql.of("DELETE FROM #events WHERE seq <= ? ORDER BY seq LIMIT ?", last, most))
                                .compose(deleted -> StateRows.set(session, PURGED, last))
                                .map(last));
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
                RowValues.optionalTime(row, 8),
                new Moment(row.getLong(12)),
                row.getLong(9),
                version,
                ReactionColumns.choice(row, 13),
                op == Change.Op.UNLIKE ? Choices.of(reaction, previous) : previous,
                attributes.parent(),
                attributes.base(),
                attributes.locked(),
                attributes.scope(),
                attributes.trashed(),
                attributes.createdAt(),
                row.getLong(16));
    }
}
