package dev.plaudit.internal.mysql;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What each owner has received, by type and reaction, on resources that are not trashed. No weights are stored, so a score is right as soon as they change.
 * Each partition has rows of its own, so that two flushes never want the same one.
 */
public final class TotalRows {

    /** In {@code state} after an upgrade: the last owner whose rows have been filled in. */
    public static final String FILLED_TO = "totals.filled";

    /** This reaction's row also carries the likes and the base, so that a plain like changes one row. */
    private static final String MAIN_REACTION = "like";

    private static final int RESOURCES_PER_READ = 5000;
    private static final List<String> BY_OWNER = List.of("owner_id", "type", "resource_id");

    private static final Comparator<SumKey> KEY_ORDER = Comparator.comparing(SumKey::owner)
            .thenComparing(SumKey::type)
            .thenComparing(SumKey::reaction)
            .thenComparingInt(SumKey::partition);

    public record SumKey(String owner, String type, String reaction, int partition) {}

    /** @param users who hold the key's reaction, whose {@code amount} it is too */
    public record Total(long likes, long base, long users, long amount) {

        public static final Total ZERO = new Total(0, 0, 0, 0);

        public Total plus(Total other) {
            return new Total(likes + other.likes, base + other.base, users + other.users, amount + other.amount);
        }

        public Total times(int factor) {
            return new Total(factor * likes, factor * base, factor * users, factor * amount);
        }
    }

    private TotalRows() {}

    /** One owner's rows, or their equal from {@code resources} while an upgrade is still filling them in. */
    public static Future<Map<SumKey, Total>> of(SqlSession session, String owner) {
        Ids ids = Ids.of(List.of(owner));
        return StateRows.get(session, FILLED_TO)
                .compose(filledTo -> filledTo.isPresent() ? recount(session, ids) : stored(session, ids));
    }

    public static Future<Map<SumKey, Total>> stored(SqlSession session, Ids owners) {
        Sql sql = Sql.of(
                "SELECT owner_id, type, reaction, partition_no, likes, base, users, amount FROM #owner_sums WHERE TRUE");
        return session.list(
                        owners.restrict(sql, "owner_id"),
                        row -> Map.entry(
                                new SumKey(
                                        RowValues.text(row, 0),
                                        RowValues.text(row, 1),
                                        RowValues.text(row, 2),
                                        row.getInteger(3)),
                                new Total(row.getLong(4), row.getLong(5), row.getLong(6), row.getLong(7))))
                .map(Maps::of);
    }

    /** What the rows should hold, summed from every resource that the owners have. */
    public static Future<Map<SumKey, Total>> recount(SqlSession session, Ids owners) {
        Map<SumKey, Total> totals = new HashMap<>();
        AtomicReference<Object[]> last = new AtomicReference<>(new Object[] {"", "", ""});
        return Futures.repeat(() -> {
                    Sql sql = owners.restrict(
                                    Sql.of(ResourceRows.SELECT + " FORCE INDEX (by_owner) WHERE TRUE"), "owner_id")
                            .past(Paging.Order.OLDEST, BY_OWNER, requireNonNull(last.get()))
                            .orderBy(Paging.Order.OLDEST, BY_OWNER);
                    return session.list(sql.add("LIMIT ?", RESOURCES_PER_READ), row -> row)
                            .map(rows -> {
                                for (Row row : rows) {
                                    Resource resource = RowValues.resource(row, 0);
                                    Tally tally = ResourceRows.tallyDespiteDamage(row);
                                    addTo(totals, resource.type(), row.getInteger("partition_no"), tally, 1);
                                    last.set(new Object[] {requireNonNull(tally.owner()), resource.type(), resource.id()
                                    });
                                }
                                return rows.size() == RESOURCES_PER_READ;
                            });
                })
                .map(totals);
    }

    /** Such rows add nothing but the owner's id. */
    public static Future<Void> deleteZeros(SqlSession session, String owner) {
        return session.run(Sql.of(
                        "DELETE FROM #owner_sums WHERE owner_id = ? AND likes = 0 AND base = 0 AND amount = 0", owner))
                .mapEmpty();
    }

    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        Map<SumKey, Total> gains = new HashMap<>();
        for (ResourceEdit edit : edits) {
            addTo(gains, edit.resource().type(), edit.partition(), edit.before(), -1);
            addTo(gains, edit.resource().type(), edit.partition(), edit.after(), 1);
        }
        return add(session, gains);
    }

    /** In one order, so that a flush and the filling after an upgrade cannot deadlock. */
    public static Future<Void> add(SqlSession session, Map<SumKey, Total> gains) {
        return session.insert(
                "#owner_sums (owner_id, type, reaction, partition_no, likes, base, users, amount)",
                gains.entrySet().stream()
                        .filter(gain -> !gain.getValue().equals(Total.ZERO))
                        .sorted(Map.Entry.comparingByKey(KEY_ORDER))
                        .map(gain -> row(gain.getKey(), gain.getValue()))
                        .toList(),
                "likes = likes + VALUES(likes), base = base + VALUES(base), users = users + VALUES(users),"
                        + " amount = amount + VALUES(amount)");
    }

    private static void addTo(Map<SumKey, Total> totals, String type, int partition, Tally tally, int sign) {
        String owner = tally.owner();
        if (owner == null || tally.attributes().trashed() != null) {
            return;
        }
        long base = Objects.requireNonNullElse(tally.attributes().base(), 0L);
        totals.merge(
                new SumKey(owner, type, MAIN_REACTION, partition),
                new Total(tally.count(), base, 0, 0).times(sign),
                Total::plus);
        tally.amounts()
                .forEach((reaction, amount) -> totals.merge(
                        new SumKey(owner, type, reaction, partition),
                        new Total(0, 0, tally.reactions().getOrDefault(reaction, 0L), amount).times(sign),
                        Total::plus));
    }

    private static @Nullable Object[] row(SumKey key, Total total) {
        return SqlSession.row(
                key.owner, key.type, key.reaction, key.partition, total.likes, total.base, total.users, total.amount);
    }
}
