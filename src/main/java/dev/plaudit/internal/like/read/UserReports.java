package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.ExportRows;
import dev.plaudit.internal.mysql.LikeRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.request.Query.ExportQuery;
import dev.plaudit.internal.request.Query.HistoryQuery;
import dev.plaudit.internal.request.Query.UserQuery;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.internal.value.Page;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * What only MySQL answers, behind the barrier. A user's likes span every partition, so a copy in Redis would have to be
 * dropped by each flush that touches the user, at a cost to every like.
 */
public final class UserReports {
    private static final int MAX_TYPES = 100;

    private final Database database;
    private final FlushBarrier barrier;
    private final Journal journal;
    private final Settings settings;
    private final NodeState node;

    public UserReports(Database database, FlushBarrier barrier, Journal journal, Settings settings, NodeState node) {
        this.database = database;
        this.barrier = barrier;
        this.journal = journal;
        this.settings = settings;
        this.node = node;
    }

    public Future<Answers.Totals> user(UserQuery query) {
        String user = query.user();
        return behindBarrier(
                query.fresh(),
                (session, fresh) -> LikeRows.given(session, user)
                        .compose(given -> TotalRows.received(session, user)
                                .compose(received -> ResourceRows.tally(session, Resource.profileOf(user))
                                        .map(profile -> new Answers.Totals(
                                                user, given, received, Profile.in(profile), fresh)))));
    }

    public Future<Page<Liked>> history(HistoryQuery query) {
        return behindBarrier(
                query.fresh(),
                (session, fresh) -> LikeRows.history(session, query.user(), query.types(), query.paging())
                        .map(found -> query.paging().cut(found, Liked::position, fresh)));
    }

    public Future<Page<Answers.Line>> export(ExportQuery query) {
        return behindBarrier(query.fresh(), (session, fresh) -> ExportRows.page(session, query.range(), fresh));
    }

    /** Answers with what it can, since it is asked most when something is wrong. */
    public Future<Answers.Status> status() {
        Future<List<String>> stored = Futures.within(
                Duration.ofSeconds(1),
                database.read(session -> ResourceRows.types(session, MAX_TYPES)).otherwise(List.of()),
                succeededFuture(List.of()));
        return journal.survey(settings.allPartitions())
                .compose(survey -> stored.map(types -> new Answers.Status(
                        node.stores().redisState(),
                        node.stores().mysqlState(),
                        survey.backlog(),
                        survey.lagMillis(),
                        survey.written(),
                        Stream.concat(settings.types().declared().keySet().stream(), types.stream())
                                .distinct()
                                .sorted()
                                .toList(),
                        node.failures().current())));
    }

    private <T> Future<T> behindBarrier(boolean wanted, BiFunction<SqlSession, Boolean, Future<T>> read) {
        return barrier.fresh(settings.allPartitions(), wanted)
                .compose(fresh -> database.read(session -> read.apply(session, fresh)));
    }
}
