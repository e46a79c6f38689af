package dev.plaudit.internal.mysql.audit;

import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds the totals of a range of owners against the counts of what they own.
 *
 * @param upTo the last owner in the range, or null if it has no end
 */
public record TotalAudit(String after, @Nullable String upTo) {
    private static final int ABOUT_RESOURCES = 5000;

    public static Future<TotalAudit> next(SqlSession session, String after) {
        Sql sql = Sql.of(
                "SELECT owner_id FROM #resources WHERE owner_id > ? ORDER BY owner_id LIMIT 1 OFFSET ?",
                after,
                ABOUT_RESOURCES);
        return session.first(sql, row -> RowValues.text(row, 0)).map(last -> new TotalAudit(after, last.orElse(null)));
    }

    /** The session must see one moment, or hold every checkpoint. */
    public Future<List<Finding>> run(SqlSession session) {
        return sums(session, "like_count", "#resources")
                .compose(counted -> sums(session, "received", "#owner_totals").map(stored -> {
                    stored.keySet().forEach(key -> counted.putIfAbsent(key, 0L));
                    List<Finding> findings = new ArrayList<>();
                    counted.forEach((key, expected) -> {
                        long found = stored.getOrDefault(key, 0L);
                        if (expected != found) {
                            findings.add(new Finding(
                                    "total",
                                    key.owner() + " in partition " + key.partition(),
                                    expected,
                                    found,
                                    locked -> TotalRows.add(locked, Map.of(key, expected - found))));
                        }
                    });
                    return findings;
                }));
    }

    private Future<Map<TotalRows.Key, Long>> sums(SqlSession session, String column, String table) {
        Sql sql = Sql.of(
                        "SELECT owner_id, partition_no, SUM(" + column + ") FROM " + table + " WHERE owner_id > ?",
                        after)
                .addIfSet("AND owner_id <= ?", upTo)
                .add("GROUP BY owner_id, partition_no");
        return session.list(
                        sql,
                        row -> Map.entry(new TotalRows.Key(RowValues.text(row, 0), row.getInteger(1)), row.getLong(2)))
                .map(Maps::of);
    }
}
