package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Small named values that all nodes share. */
public final class StateRows {
    /** Their number, which is fixed at the first start. */
    public static final String PARTITIONS = "partitions";

    /** A random value that signs guests' tokens, and from which the key of sealed cursors is derived. */
    public static final String SECRET = "guests.key";

    private StateRows() {}

    public static Future<Void> put(SqlSession session, String name, Object value) {
        return session.run(Sql.of("REPLACE INTO #state (name, content) VALUES (?, ?)", name, value.toString()))
                .mapEmpty();
    }

    /** Stores the value unless the name has one, and answers with whichever it has then. Only the first call writes. */
    public static Future<String> settle(SqlSession session, String name, String value) {
        return get(session, name)
                .compose(found -> found.map(Future::succeededFuture).orElseGet(() -> offer(session, name, value)));
    }

    private static Future<String> offer(SqlSession session, String name, String value) {
        return session.run(Sql.of("INSERT IGNORE INTO #state (name, content) VALUES (?, ?)", name, value))
                .compose(offered -> get(session, name))
                .map(Optional::orElseThrow);
    }

    public static Future<Optional<String>> get(SqlSession session, String name) {
        return session.first(select(name), row -> RowValues.text(row, 0));
    }

    /** Leaves out the names that have no value. */
    public static Future<Map<String, String>> getAll(SqlSession session, List<String> names) {
        return session.listBy(
                        names,
                        some -> Sql.of("SELECT name, content FROM #state WHERE name")
                                .in(some),
                        row -> Map.entry(RowValues.text(row, 0), RowValues.text(row, 1)))
                .map(Maps::of);
    }

    /** Holds the row until the transaction ends. */
    public static Future<String> lock(SqlSession session, String name, String initial) {
        return session.first(select(name).add("FOR UPDATE"), row -> RowValues.text(row, 0))
                .compose(found -> found.isPresent()
                        ? session.extendLocksToCluster(
                                        update(name, found.get().isEmpty() ? "-" : ""), update(name, found.get()))
                                .map(found.get())
                        : offer(session, name, initial).compose(made -> lock(session, name, initial)));
    }

    /** For a row that is locked. */
    public static Future<Void> set(SqlSession session, String name, Object value) {
        return session.run(update(name, value.toString())).mapEmpty();
    }

    public static Future<Void> delete(SqlSession session, String name) {
        return session.run(Sql.of("DELETE FROM #state WHERE name = ?", name)).mapEmpty();
    }

    private static Sql update(String name, String value) {
        return Sql.of("UPDATE #state SET content = ? WHERE name = ?", value, name);
    }

    private static Sql select(String name) {
        return Sql.of("SELECT content FROM #state WHERE name = ?", name);
    }
}
