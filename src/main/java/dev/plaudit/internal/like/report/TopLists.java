package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.TopList;
import dev.plaudit.internal.mysql.fold.TopListRows;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.TopWindow;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;

/** Answers top lists from their stored leaders, reading each at most once a second. */
public final class TopLists {

    private static final Duration CACHE_TIME = Duration.ofSeconds(1);

    private static final Duration SCAN_WAIT = Duration.ofSeconds(3);
    private static final long POLL_MILLIS = 100;

    private record ListRequest(String type, Moment since, String measure) {}

    /** @param current whether the fold keeps up, and scores as this node would */
    private record Stored(TopList list, boolean current) {}

    private final Context context;
    private final Database database;
    private final TypeCatalog types;

    private final AsyncCache<ListRequest, Stored> lists = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(CACHE_TIME)
            .executor(Runnable::run)
            .buildAsync();

    public TopLists(Context context, Database database, TypeCatalog types) {
        this.context = context;
        this.database = database;
        this.types = types;
    }

    public Future<Answers.Ranking> top(TopQuery query) {
        ListRequest key = new ListRequest(query.type(), query.window().start(Moment.now()), measure(query));
        return database.usable()
                .compose(yes -> Future.fromCompletionStage(
                        lists.get(
                                key,
                                (missing, executor) -> awaitList(key, Deadline.after(SCAN_WAIT))
                                        .toCompletionStage()
                                        .toCompletableFuture()),
                        context))
                .compose(stored -> stored.list.isUsable()
                        ? succeededFuture(answer(query, key.since, stored))
                        : failedFuture(Problem.unavailable(
                                "this top list is still being built, as after an upgrade or a long stop")));
    }

    private String measure(TopQuery query) {
        if (query.reaction() == null) {
            return query.by() == RankBy.SCORE ? TopList.ListKey.SCORE : TopList.ListKey.LIKES;
        }
        TypeRules rules = types.of(query.type());
        if (!rules.lists(query.reaction())) {
            throw Problem.invalid("reaction must be one of "
                    + String.join(", ", rules.settings().reactions()));
        }
        return TopList.ListKey.measureOf(query.reaction());
    }

    private static Answers.Ranking answer(TopQuery query, Moment since, Stored stored) {
        return new Answers.Ranking(
                stored.list.first(query.limit()).stream()
                        .map(leader -> new Answers.Ranked(query.type(), leader.id(), leader.likes(), leader.score()))
                        .toList(),
                query.window() == TopWindow.ALL ? null : since,
                stored.current && stored.list.isExact(query.limit()));
    }

    private Future<Stored> awaitList(ListRequest key, Deadline deadline) {
        return database.read(session -> read(session, key))
                .compose(stored -> stored.list.isUsable() || deadline.hasPassed()
                        ? succeededFuture(stored)
                        : context.owner().timer(POLL_MILLIS).compose(later -> awaitList(key, deadline)));
    }

    private Future<Stored> read(SqlSession session, ListRequest key) {
        return FoldBarrier.keepsUp(session)
                .compose(keepsUp -> FoldedType.find(session, key.type, types).compose(found -> {
                    if (found.isEmpty()) {
                        return succeededFuture(
                                new Stored(TopList.empty(new TopList.ListKey(key.since, key.measure)), keepsUp));
                    }
                    TopList.ListKey listKey =
                            new TopList.ListKey(key.since, found.get().plain() ? TopList.ListKey.LIKES : key.measure);
                    boolean current = keepsUp && found.get().isScoredAs(types);
                    return TopListRows.find(session, key.type, listKey)
                            .map(list -> new Stored(list.orElseGet(() -> TopList.unscanned(listKey)), current));
                }));
    }
}
