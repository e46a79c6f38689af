package dev.plaudit.mysql;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Types;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Tally;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import io.vertx.mysqlclient.MySQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The count column in an application's own table. */
public final class MirrorRows {
    /** The server's errors for an id that the column's character set cannot hold, and that no row can so have. */
    private static final Set<Integer> UNSPELLABLE = Set.of(1267, 1270, 1271, 3988);

    private MirrorRows() {}

    /** Fails if the table or a column is missing. */
    public static Future<Void> check(Session session, Types.Mirror mirror) {
        return session.run(Sql.of("SELECT %s, %s FROM %s LIMIT 0"
                        .formatted(quoted(mirror.idColumn()), quoted(mirror.countColumn()), quoted(mirror.table()))))
                .mapEmpty();
    }

    /** The next resources of a type, in the order of their ids. */
    public static Future<List<Resource>> after(Session session, String type, String id, int most) {
        return session.list(
                Sql.of(
                        "SELECT type, resource_id FROM #resources WHERE type = ? AND resource_id > ? ORDER BY resource_id LIMIT ?",
                        type,
                        id,
                        most),
                row -> Columns.resource(row, 0));
    }

    public static Future<Void> copy(Session session, Types.Mirror mirror, List<Resource> resources) {
        return ResourceRows.tallies(session, resources)
                .compose(tallies -> Futures.inTurn(
                        Futures.chunks(List.copyOf(tallies.entrySet()), 128), some -> update(session, mirror, some)));
    }

    private static Future<?> update(Session session, Types.Mirror mirror, List<Map.Entry<Resource, Tally>> counts) {
        // The column's own comparison finds the rows by index, but takes 12abc for 12 and Bob for bob. Bytes decide.
        String id = quoted(mirror.idColumn());
        String bytes = "CAST(CONVERT(" + id + " USING utf8mb4) AS BINARY)";
        List<String> ids = counts.stream().map(count -> count.getKey().id()).toList();
        Sql sql = Sql.of("UPDATE IGNORE " + quoted(mirror.table()) + " SET " + quoted(mirror.countColumn()) + " = CASE "
                        + bytes)
                .repeat(
                        "WHEN ? THEN ?",
                        "",
                        counts,
                        count -> List.of(count.getKey().id(), count.getValue().count()))
                .add("END WHERE " + id)
                .in(ids)
                .add("AND " + bytes)
                .in(ids);
        return session.run(sql).<Void>mapEmpty().recover(failure -> {
            if (!(failure instanceof MySQLException refusal && UNSPELLABLE.contains(refusal.getErrorCode()))) {
                return failedFuture(failure);
            }
            return counts.size() == 1
                    ? succeededFuture()
                    : Futures.inTurn(counts, count -> update(session, mirror, List.of(count)));
        });
    }

    /** The settings allow no backtick in a name. */
    private static String quoted(String name) {
        return "`" + name.replace(".", "`.`") + "`";
    }
}
