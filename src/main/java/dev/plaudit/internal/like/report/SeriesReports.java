package dev.plaudit.internal.like.report;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.request.ReportQuery.SeriesQuery;
import dev.plaudit.internal.request.ReportQuery.UserSeriesQuery;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.query.SeriesSpan;
import dev.plaudit.model.Answers;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Likes by the hour or the day, of a resource or of all that a user owns. */
public final class SeriesReports {

    private final Database database;
    private final TypeCatalog types;

    public SeriesReports(Database database, TypeCatalog types) {
        this.database = database;
        this.types = types;
    }

    public Future<Answers.Series> ofResource(SeriesQuery query) {
        return read(false, query.resource().id(), List.of(query.resource().type()), query.span());
    }

    public Future<Answers.Series> ofOwner(UserSeriesQuery query) {
        return read(true, query.user(), query.types(), query.span());
    }

    private Future<Answers.Series> read(boolean ofOwner, String id, @Nullable List<String> wanted, SeriesSpan span) {
        return database.snapshot(session -> FoldedType.named(session, wanted, types)
                .compose(folded -> {
                    List<String> names = folded.stream().map(FoldedType::name).toList();
                    return CountRows.series(session, ofOwner, names, id, span.from(), span.end())
                            .compose(likes -> FoldBarrier.keepsUp(session)
                                    .map(keepsUp -> new Answers.Series(
                                            span.sum(likes),
                                            keepsUp && folded.stream().allMatch(FoldedType::isCounted))));
                }));
    }
}
