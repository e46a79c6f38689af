package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.ProfileRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.mysql.bulk.ExportRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.UserLikeRows;
import dev.plaudit.internal.request.Query.ExportQuery;
import dev.plaudit.internal.request.Query.HistoryQuery;
import dev.plaudit.internal.request.Query.UserQuery;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Profile;
import io.vertx.core.Future;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What only MySQL answers, behind the barrier. A user's likes span every partition, so a copy in Redis would have to be
 * dropped by each flush that touches the user, at a cost to every like.
 */
public final class UserReports {

    private final Database database;
    private final FlushBarrier barrier;
    private final Settings settings;
    private final TypeCatalog types;

    public UserReports(Database database, FlushBarrier barrier, Settings settings) {
        this.database = database;
        this.barrier = barrier;
        this.settings = settings;
        this.types = new TypeCatalog(settings.types());
    }

    public Future<Answers.Totals> user(UserQuery query) {
        String user = query.user();
        return barrier.fresh(settings.allPartitions(), query.fresh())
                .compose(fresh -> database.snapshot(session -> UserLikeRows.given(session, user, query.types())
                        .compose(given -> TotalRows.of(session, user)
                                .compose(totals -> ProfileRows.of(session, user)
                                        .compose(profile -> isBlocked(session, query)
                                                .map(blocked -> totals(
                                                        query,
                                                        given,
                                                        totals,
                                                        profile.orElse(null),
                                                        blocked,
                                                        fresh)))))));
    }

    public Future<Page<Liked>> history(HistoryQuery query) {
        String reaction = query.reaction();
        return behindBarrier(
                        query.fresh(),
                        (session, fresh) -> reaction != null
                                ? UserLikeRows.holding(
                                        session, query.user(), query.types(), reaction, query.paging(), fresh)
                                : LikeRows.history(session, query.user(), query.types(), query.paging())
                                        .map(found -> query.paging().cut(found, Liked::position, fresh)))
                .map(page -> new Page<>(
                        page.items().stream()
                                .map(like -> types.of(like.type()).show(like))
                                .toList(),
                        page.next(),
                        page.fresh()));
    }

    public Future<Page<Answers.Line>> export(ExportQuery query) {
        return behindBarrier(query.fresh(), (session, fresh) -> ExportRows.page(session, query.range(), types, fresh));
    }

    private static Future<Boolean> isBlocked(SqlSession session, UserQuery query) {
        return query.showsBlock()
                ? BlockRows.of(session, BlockRows.hashOf(query.user())).map(BlockState::isBlocked)
                : succeededFuture(false);
    }

    private Answers.Totals totals(
            UserQuery query,
            long given,
            Map<TotalRows.SumKey, TotalRows.Total> rows,
            @Nullable Profile profile,
            boolean blocked,
            boolean fresh) {
        long received = 0;
        long score = 0;
        for (Map.Entry<TotalRows.SumKey, TotalRows.Total> row : rows.entrySet()) {
            TotalRows.SumKey key = row.getKey();
            TotalRows.Total total = row.getValue();
            if (query.types() == null || query.types().contains(key.type())) {
                received += total.likes();
                score += total.base() + types.of(key.type()).score(Map.of(key.reaction(), total.amount()));
            }
        }
        return new Answers.Totals(query.user(), given, received, profile, fresh, score, blocked ? true : null);
    }

    private <T> Future<T> behindBarrier(boolean wanted, BiFunction<SqlSession, Boolean, Future<T>> read) {
        return barrier.fresh(settings.allPartitions(), wanted)
                .compose(fresh -> database.read(session -> read.apply(session, fresh)));
    }
}
