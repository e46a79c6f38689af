package dev.plaudit.internal.mysql;

import dev.plaudit.config.Types;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** The count column in an application's own table. */
public final class MirrorRows {
    private final SqlSession session;
    private final Types.Mirror mirror;

    /** A parameter in the id column's character set. An id that it cannot spell then matches no row, and fails nothing. */
    private final String idParameter;

    private MirrorRows(SqlSession session, Types.Mirror mirror, String charset, String collation) {
        this.session = session;
        this.mirror = mirror;
        this.idParameter =
                "CONVERT(CONVERT(? USING utf8mb4) USING %s) COLLATE %s".formatted(quoted(charset), quoted(collation));
    }

    /** Fails if the table or a column is missing. */
    public static Future<MirrorRows> open(SqlSession session, Types.Mirror mirror) {
        Sql sql = Sql.of("SELECT CHARSET(MAX(%1$s)), COLLATION(MAX(%1$s)), MAX(%2$s) FROM %3$s WHERE FALSE"
                .formatted(quoted(mirror.idColumn()), quoted(mirror.countColumn()), quoted(mirror.table())));
        return session.list(sql, row -> new MirrorRows(session, mirror, row.getString(0), row.getString(1)))
                .map(rows -> rows.get(0));
    }

    /** The next resources of a type, in the order of their ids. */
    public static Future<List<Resource>> after(SqlSession session, String type, String id, int most) {
        return session.list(
                Sql.of(
                        "SELECT type, resource_id FROM #resources WHERE type = ? AND resource_id > ? ORDER BY resource_id LIMIT ?",
                        type,
                        id,
                        most),
                row -> RowValues.resource(row, 0));
    }

    public Future<Void> copy(List<Resource> resources) {
        return ResourceRows.tallies(session, resources)
                .compose(tallies -> session.runBy(List.copyOf(tallies.entrySet()), this::update));
    }

    private Sql update(List<Map.Entry<Resource, Tally>> counts) {
        // The column's own comparison finds the rows by index, but takes 12abc for 12 and Bob for bob. Bytes decide.
        String id = quoted(mirror.idColumn());
        String bytes = "CAST(CONVERT(" + id + " USING utf8mb4) AS BINARY)";
        List<String> ids = counts.stream().map(count -> count.getKey().id()).toList();
        return Sql.of("UPDATE IGNORE " + quoted(mirror.table()) + " SET " + quoted(mirror.countColumn()) + " = CASE "
                        + bytes)
                .repeat(
                        "WHEN ? THEN ?",
                        "",
                        counts,
                        count -> List.of(count.getKey().id(), count.getValue().count()))
                .add("END WHERE " + id + " IN (")
                .repeat(idParameter, ",", ids, List::of)
                .add(") AND " + bytes)
                .in(ids);
    }

    /** The settings allow no backtick in a name. */
    private static String quoted(String name) {
        return "`" + name.replace(".", "`.`") + "`";
    }
}
