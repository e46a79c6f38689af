package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.LogRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.request.Query.EventsQuery;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the log from a cursor, and waits for more if asked to. Those who wait share one poll of its head. */
public final class EventLog {
    private static final long POLL_MILLIS = 100;

    /** A filter that matches nothing is given this long, and the caller then goes on from the cursor. */
    private static final Duration SEARCH = Duration.ofSeconds(2);

    private static final int MAX_STRETCH = 200_000;
    private static final long FROM_START = -1;

    private final Database database;
    private final FlushBarrier barrier;
    private final List<Integer> partitions;
    private final NodeState node;
    private final Supplier<Future<LogRows.Bounds>> boundsSoon;

    public EventLog(Vertx vertx, Database database, FlushBarrier barrier, List<Integer> partitions, NodeState node) {
        this.database = database;
        this.barrier = barrier;
        this.partitions = partitions;
        this.node = node;
        this.boundsSoon = Batcher.shared(
                vertx.getOrCreateContext(),
                waiters -> vertx.timer(POLL_MILLIS).compose(paused -> database.read(LogRows::bounds)));
    }

    public Future<Answers.Log> read(EventsQuery query) {
        Deadline wait = Deadline.after(query.waitFor());
        return start(query.after()).compose(after -> follow(query, after, wait));
    }

    /** "Now" stands behind the barrier, so that it is past what was acknowledged before. */
    private Future<Long> start(@Nullable String after) {
        if (EventsQuery.NOW.equals(after)) {
            return barrier.fresh(partitions, true)
                    .compose(fresh -> database.read(LogRows::bounds))
                    .map(LogRows.Bounds::head);
        }
        return succeededFuture(after == null ? FROM_START : Long.parseLong(after));
    }

    private Future<Answers.Log> follow(EventsQuery query, long after, Deadline wait) {
        Promise<Answers.Log> answer = Promise.promise();
        AtomicLong position = new AtomicLong(after);
        Futures.repeat(() -> database.snapshot(session -> search(session, query, position.get()))
                        .compose(found -> {
                            position.set(Long.parseLong(found.next()));
                            if (!found.items().isEmpty() || isOver(wait)) {
                                answer.complete(found);
                                return succeededFuture(false);
                            }
                            return found.more()
                                    ? succeededFuture(true)
                                    : headPasses(position.get(), wait).map(true);
                        }))
                .onFailure(answer::tryFail);
        return answer.future();
    }

    private Future<Void> headPasses(long position, Deadline wait) {
        return Futures.repeat(() -> boundsSoon.get().map(bounds -> bounds.head() <= position && !isOver(wait)));
    }

    private boolean isOver(Deadline wait) {
        return wait.hasPassed() || node.shutdown().isStopping();
    }

    private static Future<Answers.Log> search(SqlSession session, EventsQuery query, long after) {
        return LogRows.bounds(session).compose(bounds -> {
            if (after != FROM_START && after < bounds.purged()) {
                throw new Problem(
                        Problem.Kind.CURSOR_EXPIRED,
                        "after is older than the log, which keeps changes for log.retention");
            }
            // A cursor may be past the head of a restored database, but never past the clock.
            if (after > Math.max(bounds.head(), Moment.now().micros())) {
                throw Problem.invalid("after must be now, or a cursor: the next of an earlier answer");
            }
            return new Search(session, query, bounds.head(), Deadline.after(SEARCH), new ArrayList<>())
                    .from(Math.max(after, bounds.purged()), query.limit());
        });
    }

    /** Scans stretches that grow, so that a common match costs little and a rare one few statements. */
    private record Search(SqlSession session, EventsQuery query, long head, Deadline deadline, List<Change> found) {
        Future<Answers.Log> from(long after, int stretch) {
            if (after >= head || found.size() == query.limit() || deadline.hasPassed()) {
                return succeededFuture(new Answers.Log(found, Long.toString(after), after < head));
            }
            int wanted = query.limit() - found.size();
            return LogRows.endOfStretch(session, after, head, stretch)
                    .compose(end -> LogRows.read(session, after, end, query.filter(), wanted)
                            .compose(entries -> {
                                entries.forEach(entry -> found.add(entry.change()));
                                long reached = entries.size() == wanted
                                        ? entries.get(wanted - 1).position()
                                        : end;
                                return from(reached, Math.min(8 * stretch, MAX_STRETCH));
                            }));
        }
    }
}
