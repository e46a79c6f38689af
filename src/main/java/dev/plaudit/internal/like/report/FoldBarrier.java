package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.request.bus.FoldTrigger;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.model.Moment;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits for the fold, and asks this node for one. Those who wait share one poll of its checkpoint. */
public final class FoldBarrier {

    private static final long POLL_MILLIS = 10;

    /** With the flush and a node's copy of a top list, this keeps an answer within ten seconds. */
    private static final Duration MAX_LAG = Duration.ofSeconds(8);

    private static final long BUILD_POLL_MILLIS = 50;

    private final Vertx vertx;
    private final FoldTrigger trigger;
    private final Supplier<Future<LogRows.Bounds>> bounds;
    private final Supplier<Future<LogRows.Bounds>> boundsSoon;

    public FoldBarrier(Vertx vertx, Database database, FoldTrigger trigger) {
        this.vertx = vertx;
        this.trigger = trigger;
        Context context = vertx.getOrCreateContext();
        this.bounds = Batcher.shared(context, waiters -> database.read(LogRows::bounds));
        this.boundsSoon = Batcher.shared(context, waiters -> {
            trigger.fold();
            return vertx.timer(POLL_MILLIS).compose(paused -> database.read(LogRows::bounds));
        });
    }

    /** Whether what is folded is as recent as top lists and series promise. */
    static Future<Boolean> keepsUp(SqlSession session, Moment now) {
        return LogRows.isFoldedUpTo(session, now.minus(MAX_LAG));
    }

    /** Answers whether all that the log holds now was folded by the deadline. */
    public Future<Boolean> caughtUp(Deadline deadline) {
        return bounds.get()
                .compose(log -> log.folded() >= log.head()
                        ? succeededFuture(true)
                        : Futures.repeat(() ->
                                        boundsSoon.get().map(now -> now.folded() < log.head() && !deadline.hasPassed()))
                                .map(ended -> !deadline.hasPassed()));
    }

    /** Has the fold keep that part of a type from now on. */
    void ask(String type, OnDemand part) {
        trigger.build(type, part);
    }

    /** Reads again and again, until what the fold is building is ready or the deadline has passed. */
    <T> Future<T> await(Supplier<Future<T>> read, Predicate<T> isReady, Deadline deadline) {
        return read.get()
                .compose(found -> isReady.test(found) || deadline.hasPassed()
                        ? succeededFuture(found)
                        : vertx.timer(BUILD_POLL_MILLIS).compose(later -> await(read, isReady, deadline)));
    }
}
