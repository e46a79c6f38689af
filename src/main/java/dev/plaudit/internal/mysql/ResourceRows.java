package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Each resource's tally. */
public final class ResourceRows {
    public static final String SELECT =
            "SELECT type, resource_id, version, owner_id, reactions, like_count, partition_no, amounts,"
                    + " parent_id, base, locked, scope, trashed, created_at, frozen_until FROM #resources";

    private ResourceRows() {}

    /** Leaves out those that have no row. */
    public static Future<Map<Resource, Tally>> tallies(SqlSession session, List<Resource> resources) {
        return session.listBy(
                        resources,
                        some -> Sql.of(SELECT + " FORCE INDEX (PRIMARY) WHERE").anyOf(some),
                        row -> Map.entry(RowValues.resource(row, 0), tally(row)))
                .map(Maps::of);
    }

    public static Future<Tally> tally(SqlSession session, Resource resource) {
        return tallies(session, List.of(resource)).map(found -> found.getOrDefault(resource, Tally.NONE));
    }

    public static Future<List<Resource>> ownedBy(SqlSession session, String owner, int most) {
        return session.list(
                Sql.of("SELECT type, resource_id FROM #resources WHERE owner_id = ? LIMIT ?", owner, most),
                row -> RowValues.resource(row, 0));
    }

    /** The types that have any resource. */
    public static Future<List<String>> types(SqlSession session, int most) {
        return session.list(
                Sql.of("SELECT type FROM #resources GROUP BY type ORDER BY type LIMIT ?", most),
                row -> RowValues.text(row, 0));
    }

    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        Map<Resource, ResourceEdit> last = new LinkedHashMap<>();
        edits.forEach(edit -> last.put(edit.resource(), edit));
        return put(
                session,
                last.values().stream()
                        .map(edit -> row(edit.resource(), edit.partition(), edit.after()))
                        .toList());
    }

    public static Future<Void> put(SqlSession session, List<@Nullable Object[]> rows) {
        return session.insert(
                "#resources (type, resource_id, owner_id, like_count, reactions, version, partition_no, amounts,"
                        + " parent_id, base, locked, scope, trashed, created_at, frozen_until)",
                rows,
                "owner_id = VALUES(owner_id), like_count = VALUES(like_count), reactions = VALUES(reactions),"
                        + " version = VALUES(version), partition_no = VALUES(partition_no), amounts = VALUES(amounts),"
                        + " parent_id = VALUES(parent_id), base = VALUES(base), locked = VALUES(locked),"
                        + " scope = VALUES(scope), trashed = VALUES(trashed), created_at = VALUES(created_at), frozen_until = VALUES(frozen_until)");
    }

    public static @Nullable Object[] row(Resource resource, int partition, Tally tally) {
        return SqlSession.row(
                resource.type(),
                resource.id(),
                tally.owner(),
                tally.count(),
                ReactionColumns.encode(tally.reactions()),
                tally.version(),
                partition,
                tally.amounts().equals(tally.reactions()) ? null : ReactionColumns.encode(tally.amounts()),
                tally.attributes().parent(),
                tally.attributes().base(),
                tally.attributes().locked() != null,
                tally.attributes().scope(),
                tally.attributes().trashed() != null,
                tally.attributes().createdAt(),
                tally.frozenUntil() == null ? null : tally.frozenUntil().micros());
    }

    /** Reads a row of {@link #SELECT}. */
    public static Tally tally(Row row) {
        Map<String, Long> reactions = ReactionColumns.totals(row.getString(4));
        String amounts = row.getString(7);
        return new Tally(
                row.getLong(2),
                RowValues.optionalText(row, 3),
                reactions,
                row.getLong(5),
                amounts == null ? reactions : ReactionColumns.totals(amounts),
                attributes(row),
                frozenUntil(row));
    }

    /** For a scan, which one damaged row must not stop. It is logged, and taken to have no reactions until it is repaired. */
    public static Tally tallyDespiteDamage(Row row) {
        try {
            return tally(row);
        } catch (IllegalStateException damaged) {
            LoggerFactory.getLogger(ResourceRows.class)
                    .warn(
                            "The row of {} is damaged: {}. Run verify --repair.",
                            RowValues.resource(row, 0).name(),
                            damaged.getMessage());
            return new Tally(
                    row.getLong(2),
                    RowValues.optionalText(row, 3),
                    Map.of(),
                    row.getLong(5),
                    Map.of(),
                    attributes(row),
                    frozenUntil(row));
        }
    }

    /** Reads a row of {@link #SELECT}. */
    public static Attributes attributes(Row row) {
        return Attributes.NONE
                .withParent(RowValues.optionalText(row, 8))
                .withBase(row.getLong(9))
                .withLocked(row.getBoolean(10))
                .withScope(RowValues.optionalText(row, 11))
                .withTrashed(row.getBoolean(12))
                .withCreatedAt(RowValues.optionalTime(row, 13));
    }

    private static @Nullable Moment frozenUntil(Row row) {
        Long micros = row.getLong(14);
        return micros == null ? null : new Moment(micros);
    }
}
