package dev.plaudit.like;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Page;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Query;
import dev.plaudit.model.Resource;
import dev.plaudit.mysql.Database;
import dev.plaudit.mysql.ExportRows;
import dev.plaudit.mysql.LikeRows;
import dev.plaudit.mysql.ResourceRows;
import dev.plaudit.mysql.Session;
import dev.plaudit.mysql.TotalRows;
import dev.plaudit.redis.Journal;
import dev.plaudit.support.Futures;
import dev.plaudit.support.Health;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * What only MySQL answers, behind the barrier. A user's likes span every partition, so a copy in Redis would have to be
 * dropped by each flush that touches the user, at a cost to every like.
 */
final class Reports {
    private static final int MOST_TYPES = 100;

    private final Database database;
    private final Barrier barrier;
    private final Journal journal;
    private final Settings settings;
    private final Health health;

    Reports(Database database, Barrier barrier, Journal journal, Settings settings, Health health) {
        this.database = database;
        this.barrier = barrier;
        this.journal = journal;
        this.settings = settings;
        this.health = health;
    }

    Future<Answers.Totals> user(Query.User query) {
        String user = query.user();
        return behindBarrier(
                query.fresh(),
                (session, fresh) -> LikeRows.given(session, user)
                        .compose(given -> TotalRows.received(session, user)
                                .compose(received -> ResourceRows.tally(session, Resource.profileOf(user))
                                        .map(profile -> new Answers.Totals(
                                                user, given, received, Profile.in(profile), fresh)))));
    }

    Future<Page<Liked>> history(Query.History query) {
        return behindBarrier(
                query.fresh(),
                (session, fresh) -> LikeRows.history(session, query.user(), query.types(), query.paging())
                        .map(found -> query.paging().cut(found, Liked::position, fresh)));
    }

    Future<Page<Answers.Line>> export(Query.Export query) {
        return behindBarrier(query.fresh(), (session, fresh) -> ExportRows.page(session, query, fresh));
    }

    /** Answers with what it can, since it is asked most when something is wrong. */
    Future<Answers.Status> status() {
        Future<List<String>> stored = Futures.within(
                Duration.ofSeconds(1),
                database.read(session -> ResourceRows.types(session, MOST_TYPES))
                        .otherwise(List.of()),
                succeededFuture(List.of()));
        return journal.survey(settings.allPartitions())
                .compose(survey -> stored.map(types -> new Answers.Status(
                        health.redisState(),
                        health.mysqlState(),
                        survey.backlog(),
                        survey.lagMillis(),
                        survey.written(),
                        Stream.concat(settings.types().declared().keySet().stream(), types.stream())
                                .distinct()
                                .sorted()
                                .toList())));
    }

    private <T> Future<T> behindBarrier(boolean wanted, BiFunction<Session, Boolean, Future<T>> read) {
        return barrier.fresh(settings.allPartitions(), wanted)
                .compose(fresh -> database.read(session -> read.apply(session, fresh)));
    }
}
