package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.request.ReportQuery.SeriesQuery;
import dev.plaudit.internal.request.ReportQuery.UserSeriesQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.query.SeriesSpan;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Likes and their score by the hour or the day, of a resource or of all that a user owns. */
public record SeriesReports(FoldedTables tables) {
    public Future<Answers.Series> ofResource(SeriesQuery query) {
        Resource resource = query.resource();
        return behindFold(
                query.fresh(), session -> read(session, false, resource.id(), List.of(resource.type()), query.span()));
    }

    public Future<Answers.Series> ofOwner(UserSeriesQuery query) {
        return behindFold(query.fresh(), session -> read(session, true, query.user(), query.types(), query.span()));
    }

    /** @param read answers as fresh unless a recount is under way */
    private Future<Answers.Series> behindFold(boolean wantsFresh, Function<SqlSession, Future<Answers.Series>> read) {
        return tables.fresh(wantsFresh, Deadline.after(FoldedTables.LONG_WAIT))
                .compose(fresh -> tables.database()
                        .snapshot(session -> read.apply(session)
                                .compose(series -> (wantsFresh
                                                ? succeededFuture(fresh)
                                                : MySqlClock.now(session)
                                                        .compose(now -> FoldBarrier.keepsUp(session, now)))
                                        .map(recent -> new Answers.Series(series.items(), recent && series.fresh())))));
    }

    private Future<Answers.Series> read(
            SqlSession session, boolean ofOwner, String id, @Nullable List<String> types, SeriesSpan span) {
        return FoldedType.named(session, types, tables.types()).compose(folded -> {
            Map<String, Scoring> scorings = new TreeMap<>();
            folded.forEach(type -> scorings.put(type.name(), tables.scoring(type.name())));
            // The recount of the scores is also what gives an owner's counts their amounts after an upgrade.
            FoldedType.Stale needed = ofOwner ? FoldedType.Stale.SCORES : FoldedType.Stale.COUNTS;
            return CountRows.series(session, ofOwner, scorings, id, span)
                    .map(parts ->
                            new Answers.Series(span.sum(parts), folded.stream().allMatch(type -> type.has(needed))));
        });
    }
}
