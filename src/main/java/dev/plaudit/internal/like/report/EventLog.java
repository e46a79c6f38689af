package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.log.LogSearch;
import dev.plaudit.internal.request.Query.EventsQuery;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the log from a cursor, and waits for more if asked to. Those who wait share one poll of its head. */
public final class EventLog {

    private static final long POLL_MILLIS = 100;

    /** A filter that matches little is given this long, and the caller then goes on from the cursor. */
    private static final Duration SEARCH_TIME = Duration.ofSeconds(2);

    private static final long FROM_START = -1;

    private final Database database;
    private final FlushBarrier barrier;
    private final List<Integer> partitions;
    private final TypeCatalog types;
    private final NodeState node;
    private final Supplier<Future<LogRows.Bounds>> boundsSoon;

    /** Filtered searches take turns, a slice each, so that together they hold one connection and one of MySQL's threads. */
    private Future<?> lastTurn = succeededFuture();

    public EventLog(Vertx vertx, Database database, FlushBarrier barrier, Settings settings, NodeState node) {
        this.database = database;
        this.barrier = barrier;
        this.partitions = settings.allPartitions();
        this.types = new TypeCatalog(settings.types());
        this.node = node;
        this.boundsSoon = Batcher.shared(
                vertx.getOrCreateContext(),
                waiters -> vertx.timer(POLL_MILLIS).compose(paused -> database.read(LogRows::bounds)));
    }

    public Future<Answers.Log> read(EventsQuery query) {
        Deadline wait = Deadline.after(query.waitFor());
        return start(query.after(), query.order()).compose(cursor -> {
            Reading reading = new Reading(query, cursor);
            return Futures.repeat(() -> reading.search().compose(searched -> {
                        if (!reading.found.isEmpty() || isOver(wait)) {
                            return succeededFuture(false);
                        }
                        return reading.more
                                ? succeededFuture(true)
                                : headPasses(reading.cursor, wait).map(true);
                    }))
                    .map(ended -> reading.answer());
        });
    }

    /** The position that {@code now} or a cursor stands for. It is refused as it would be in a read. */
    public Future<Long> position(String after) {
        return start(after, Paging.Order.OLDEST)
                .compose(cursor -> database.read(LogRows::bounds).map(log -> {
                    check(cursor, log, true);
                    return Math.min(cursor, log.head());
                }));
    }

    /**
     * The log's end is taken behind the barrier, so that it is past what was acknowledged before. Callers of {@code now} rely
     * on that and the answer has no field to deny it, so they get a 503 from a flush that is too slow.
     */
    private Future<Long> start(@Nullable String after, Paging.Order order) {
        boolean fromNow = EventsQuery.NOW.equals(after);
        if (fromNow || (after == null && order == Paging.Order.NEWEST)) {
            return barrier.fresh(partitions, true)
                    .compose(fresh -> fromNow && !fresh
                            ? failedFuture(Problem.unavailable("The log does not have the latest changes yet"))
                            : database.read(LogRows::bounds))
                    .map(LogRows.Bounds::head);
        }
        return succeededFuture(after == null ? FROM_START : Long.parseLong(after));
    }

    private static void check(long cursor, LogRows.Bounds log, boolean mayExpire) {
        if (mayExpire && cursor < log.purged()) {
            throw new Problem(
                    Problem.Kind.CURSOR_EXPIRED, "after is older than the log, which keeps changes for log.retention");
        }
        // A cursor may be past the head of a restored database, but never past the clock.
        if (cursor > Math.max(log.head(), Moment.now().micros())) {
            throw Problem.invalid("after must be now, or a cursor: the next of an earlier answer");
        }
    }

    private Future<Void> headPasses(long position, Deadline wait) {
        return Futures.repeat(() -> boundsSoon.get().map(bounds -> bounds.head() <= position && !isOver(wait)));
    }

    private boolean isOver(Deadline wait) {
        return wait.hasPassed() || node.shutdown().isStopping();
    }

    private Future<Void> inTurn(Supplier<Future<Void>> work) {
        Future<Void> turn = lastTurn.transform(ended -> work.get());
        lastTurn = turn;
        return turn;
    }

    /** One request's way through the log. */
    private final class Reading {

        private final EventsQuery query;
        private final LogSearch search;
        private final List<Change> found = new ArrayList<>();
        private long cursor;
        private boolean more;

        /** A cursor of the caller's may have expired. One that only this request has seen goes on from what is left. */
        private boolean mayExpire;

        Reading(EventsQuery query, long cursor) {
            this.query = query;
            this.search = LogSearch.of(query.filter(), query.order());
            this.cursor = cursor;
            this.mayExpire = cursor != FROM_START;
        }

        /** Until the page is full, the log ends or the time is up. */
        Future<Void> search() {
            Deadline deadline = Deadline.after(SEARCH_TIME);
            Supplier<Future<Void>> slice = () -> database.snapshot(this::slice);
            return Futures.repeat(() -> (query.filter().matchesAll() ? slice.get() : inTurn(slice))
                    .map(read -> more && found.size() < query.limit() && !deadline.hasPassed()));
        }

        Answers.Log answer() {
            return new Answers.Log(
                    found, query.order() == Paging.Order.NEWEST && !more ? null : Long.toString(cursor), more);
        }

        private Future<Void> slice(SqlSession session) {
            return LogRows.bounds(session).compose(log -> {
                check(cursor, log, mayExpire);
                cursor = Math.max(cursor, log.purged());
                more = search.goesOn(cursor, log);
                return !more
                        ? succeededFuture()
                        : search.slice(session, cursor, log, query.limit() - found.size())
                                .onSuccess(slice -> {
                                    slice.entries()
                                            .forEach(entry -> found.add(
                                                    types.of(entry.change().type())
                                                            .show(entry.change())));
                                    cursor = slice.next();
                                    more = search.goesOn(cursor, log);
                                    mayExpire &= query.order() == Paging.Order.OLDEST;
                                })
                                .mapEmpty();
            });
        }
    }
}
