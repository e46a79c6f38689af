package dev.plaudit.internal.mysql.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the {@link Figures} of one type's resources, or of their owners, by id. */
public record FigureRows(SqlSession session, String type, Scoring scoring, boolean ofOwners) {
    /** Leaves out trashed resources. */
    public Future<Map<String, Figures>> allTime(Ids ids) {
        Map<String, Figures> figures = new LinkedHashMap<>();
        if (!ofOwners) {
            return TallyRows.read(session, type, ids)
                    .onSuccess(tallies -> tallies.forEach((id, tally) -> {
                        if (tally.attributes().trashed() == null) {
                            figures.put(id, Figures.of(tally, scoring));
                        }
                    }))
                    .map(figures);
        }
        Sql sql = Sql.of(
                "SELECT owner_id, reaction, SUM(likes), SUM(users), SUM(amount), SUM(base) FROM #owner_sums WHERE type = ?",
                type);
        return session.list(ids.restrict(sql, "owner_id").add("GROUP BY owner_id, reaction"), row -> row)
                .onSuccess(rows -> rows.forEach(row -> {
                    Counts counts = new Counts(row.getLong(2), row.getLong(3), row.getLong(4));
                    figures.merge(
                            RowValues.text(row, 0),
                            Figures.of(RowValues.text(row, 1), counts, scoring).plus(Figures.ofBase(row.getLong(5))),
                            Figures::plus);
                }))
                .map(figures);
    }

    /** By the start of each window. */
    public Future<Map<Moment, Map<String, Figures>>> windows(Ids ids, Collection<Moment> starts) {
        List<Moment> earliestFirst =
                starts.stream().sorted(Comparator.comparingLong(Moment::micros)).toList();
        Map<Moment, Map<String, Figures>> byStart = new HashMap<>();
        return starts.isEmpty()
                ? succeededFuture(byStart)
                : CountRows.windowSums(session, ofOwners, type, ids, earliestFirst)
                        .map(sums -> {
                            for (CountRows.WindowSum sum : sums) {
                                Figures part = Figures.of(sum.reaction(), sum.counts(), scoring);
                                for (Moment start : earliestFirst.subList(0, sum.windows())) {
                                    byStart.computeIfAbsent(start, first -> new HashMap<>())
                                            .merge(sum.id(), part, Figures::plus);
                                }
                            }
                            return byStart;
                        });
    }

    /** The next ids for which {@link #allTime} reads about so many rows. */
    public Future<IdRange> nextRange(String after, int rows) {
        return ofOwners
                ? IdRange.next(session, Sql.of("SELECT owner_id FROM #owner_sums WHERE TRUE"), "owner_id", after, rows)
                : IdRange.next(
                        session,
                        Sql.of("SELECT resource_id FROM #resources WHERE type = ?", type),
                        "resource_id",
                        after,
                        rows);
    }
}
