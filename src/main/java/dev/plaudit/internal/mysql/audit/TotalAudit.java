package dev.plaudit.internal.mysql.audit;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** Compares the totals of a range of owners with the tallies of what they own. The session must see one moment. */
public record TotalAudit(IdRange range) {

    private static final int ABOUT_RESOURCES = 5000;

    public static Future<TotalAudit> next(SqlSession session, String after) {
        return IdRange.next(
                        session,
                        Sql.of("SELECT owner_id FROM #resources WHERE TRUE"),
                        "owner_id",
                        after,
                        ABOUT_RESOURCES)
                .map(TotalAudit::new);
    }

    /** Finds nothing while an upgrade is still filling in the totals, since nothing reads them until then. */
    public Future<List<Finding>> run(SqlSession session) {
        return StateRows.get(session, TotalRows.FILLED_TO)
                .compose(filling -> filling.isPresent()
                        ? succeededFuture(List.of())
                        : TotalRows.stored(session, range)
                                .compose(stored -> missing(session, stored)
                                        .map(missing -> missing.entrySet().stream()
                                                .map(each -> finding(
                                                        each.getKey(),
                                                        stored.getOrDefault(each.getKey(), TotalRows.Total.ZERO),
                                                        each.getValue()))
                                                .toList())));
    }

    /** Adds whatever the totals lack. */
    public Future<Void> fill(SqlSession session) {
        return TotalRows.stored(session, range)
                .compose(stored -> missing(session, stored))
                .compose(missing -> TotalRows.add(session, missing));
    }

    private Future<Map<TotalRows.SumKey, TotalRows.Total>> missing(
            SqlSession session, Map<TotalRows.SumKey, TotalRows.Total> stored) {
        return TotalRows.recount(session, range).map(totals -> {
            stored.forEach((key, total) -> totals.merge(key, total.times(-1), TotalRows.Total::plus));
            totals.values().removeIf(TotalRows.Total.ZERO::equals);
            return totals;
        });
    }

    private static Finding finding(TotalRows.SumKey key, TotalRows.Total found, TotalRows.Total missing) {
        return new Finding(
                "total",
                key.owner() + " for " + key.reaction() + " on " + key.type() + " in partition " + key.partition(),
                found.plus(missing),
                found,
                locked -> TotalRows.add(locked, Map.of(key, missing)));
    }
}
