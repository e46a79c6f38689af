package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** Reads {@code resources} for the fold and for its lists. */
public final class TallyRows {

    private TallyRows() {}

    /** By id. */
    public static Future<Map<String, Tally>> read(SqlSession session, String type, Ids ids) {
        Sql sql = Sql.of(ResourceRows.SELECT + " FORCE INDEX (PRIMARY) WHERE type = ?", type);
        return session.list(
                        ids.restrict(sql, "resource_id"),
                        row -> Map.entry(RowValues.text(row, 1), ResourceRows.tallyDespiteDamage(row)))
                .map(Maps::of);
    }

    /** The scope, the trash and the time of posting of those resources that have any: all that a list is filtered by. */
    public static Future<Map<Resource, Attributes>> listAttributes(SqlSession session, List<Resource> resources) {
        return session.listBy(
                        resources,
                        some -> Sql.of(
                                        "SELECT type, resource_id, scope, trashed, created_at FROM #resources FORCE INDEX (PRIMARY)"
                                                + " WHERE (scope IS NOT NULL OR trashed OR created_at IS NOT NULL) AND")
                                .anyOf(some),
                        row -> Map.entry(
                                RowValues.resource(row, 0),
                                Attributes.NONE
                                        .withScope(RowValues.optionalText(row, 2))
                                        .withTrashed(row.getBoolean(3))
                                        .withCreatedAt(RowValues.optionalTime(row, 4))))
                .map(Maps::of);
    }

    /** The next range of a type's ids that has no more than so many resources, and ends once it has so many likes. */
    public static Future<IdRange> nextRange(SqlSession session, String type, String after, int resources, long likes) {
        Sql sql = Sql.of(
                "SELECT resource_id, like_count FROM #resources WHERE type = ? AND resource_id > ? ORDER BY resource_id LIMIT ?",
                type,
                after,
                resources);
        return session.list(sql, row -> row).map(rows -> {
            long counted = 0;
            for (int r = 0; r < rows.size(); r++) {
                counted += rows.get(r).getLong(1);
                if (counted >= likes || r + 1 == resources) {
                    return new IdRange(after, RowValues.text(rows.get(r), 0));
                }
            }
            return new IdRange(after, null);
        });
    }

    /** The most liked resources of any type. It reads the whole table, since no index is kept on the counts. */
    public static Future<List<Resource>> mostLiked(SqlSession session, int limit) {
        return session.list(
                Sql.of(
                        "SELECT type, resource_id FROM #resources WHERE like_count > 0 ORDER BY like_count DESC LIMIT ?",
                        limit),
                row -> RowValues.resource(row, 0));
    }
}
