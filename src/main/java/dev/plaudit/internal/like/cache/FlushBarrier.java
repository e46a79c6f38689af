package dev.plaudit.internal.like.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.DegradedAnswers;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Problem;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Waits until MySQL holds what Redis has acknowledged. Everything that MySQL answers stands behind it, so nothing has to
 * merge rows with unflushed changes. However many wait, they share one poll.
 */
public final class FlushBarrier {
    private static final Duration FRESH_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration SETTLE_TIMEOUT = Duration.ofSeconds(20);
    /** Under load, readers would otherwise make every flush small, and so MySQL slow for all. */
    private static final Duration READERS_PATIENCE = Duration.ofMillis(150);

    private static final long POLL_MILLIS = 3;
    private static final long RETRY_MILLIS = 20;

    private final Vertx vertx;
    private final Database database;
    private final FlushTrigger flushTrigger;
    private final DegradedAnswers degraded;
    private final Supplier<Future<Journal.Survey>> markersNow;
    private final Supplier<Future<Journal.Survey>> urgentPoll;
    private final Supplier<Future<Journal.Survey>> readersPoll;
    private final Supplier<Future<List<Checkpoint>>> checkpoints;

    public FlushBarrier(
            Vertx vertx,
            Journal journal,
            Database database,
            FlushTrigger flushTrigger,
            List<Integer> partitions,
            DegradedAnswers degraded) {
        this.vertx = vertx;
        this.degraded = degraded;
        this.database = database;
        this.flushTrigger = flushTrigger;
        Context context = vertx.getOrCreateContext();
        this.markersNow = Batcher.shared(context, waiters -> journal.survey(partitions));
        Function<Duration, Supplier<Future<Journal.Survey>>> flushAndPoll =
                patience -> Batcher.shared(context, waiters -> {
                    flushTrigger.flushWithin(patience);
                    return vertx.timer(POLL_MILLIS + waiters / 50).compose(paused -> journal.survey(partitions));
                });
        this.urgentPoll = flushAndPoll.apply(Duration.ZERO);
        this.readersPoll = flushAndPoll.apply(READERS_PATIENCE);
        this.checkpoints = Batcher.shared(context, waiters -> database.read(CheckpointRows::all));
    }

    /** Answers whether MySQL has caught up with these partitions; false if it was not wanted, or took too long. */
    public Future<Boolean> fresh(List<Integer> partitions, boolean wanted) {
        if (!wanted) {
            return succeededFuture(false);
        }
        // The timer covers a Redis that has only just gone silent.
        return Futures.within(
                        FRESH_TIMEOUT.plusMillis(100),
                        catchUp(partitions, readersPoll, Deadline.after(FRESH_TIMEOUT)),
                        succeededFuture(false))
                .onSuccess(fresh -> {
                    if (!fresh) {
                        degraded.staleRead();
                    }
                });
    }

    /** The same for work that cannot do without. */
    public Future<Void> settled(List<Integer> partitions) {
        return catchUp(partitions, urgentPoll, Deadline.after(SETTLE_TIMEOUT))
                .compose(caughtUp -> caughtUp ? succeededFuture() : failedFuture(notYet()));
    }

    /** Fails if a partition has a new epoch since, because what was written may have been lost with the old one. */
    public Future<Void> durable(Collection<Checkpoint> written, Deadline deadline) {
        return markersNow
                .get()
                .compose(survey -> await(survey, written, urgentPoll, deadline))
                .compose(passed -> passed
                        ? checkpoints
                                .get()
                                .map(stored -> written.stream()
                                        .allMatch(mark ->
                                                stored.get(mark.partition()).covers(mark)))
                        : succeededFuture(false))
                .compose(held -> held ? succeededFuture() : failedFuture(notYet()));
    }

    /** A pause before trying a closed or full partition again. Neither can change while MySQL is away. */
    public Future<Void> flushAndPause() {
        flushTrigger.flush();
        return database.usable().compose(yes -> pause());
    }

    public Future<Void> pause() {
        return vertx.timer(RETRY_MILLIS);
    }

    private Future<Boolean> catchUp(
            List<Integer> partitions, Supplier<Future<Journal.Survey>> poll, Deadline deadline) {
        return markersNow.get().compose(survey -> {
            List<Marker> markers = partitions.stream()
                    .map(survey::marker)
                    .filter(Objects::nonNull)
                    .toList();
            if (markers.size() < partitions.size() || !markers.stream().allMatch(Marker::isOpen)) {
                return retry(partitions, deadline);
            }
            List<Checkpoint> ends = markers.stream().map(Marker::end).toList();
            return await(survey, ends, poll, deadline)
                    .compose(passed -> passed ? confirm(ends, partitions, deadline) : succeededFuture(false));
        });
    }

    /** Redis's word is not enough: it may be a primary that has been replaced, or MySQL may have been restored. */
    private Future<Boolean> confirm(List<Checkpoint> ends, List<Integer> partitions, Deadline deadline) {
        return checkpoints.get().compose(stored -> {
            if (ends.stream().anyMatch(end -> stored.get(end.partition()).version() < end.version())) {
                return failedFuture(Database.behind());
            }
            return ends.stream().allMatch(end -> stored.get(end.partition()).covers(end))
                    ? succeededFuture(true)
                    : retry(partitions, deadline);
        });
    }

    private Future<Boolean> retry(List<Integer> partitions, Deadline deadline) {
        return deadline.hasPassed()
                ? succeededFuture(false)
                : flushAndPause().compose(paused -> catchUp(partitions, urgentPoll, deadline));
    }

    /** Until the applied marks have passed these. A recovery passes them too. */
    private Future<Boolean> await(
            Journal.Survey first,
            Collection<Checkpoint> marks,
            Supplier<Future<Journal.Survey>> poll,
            Deadline deadline) {
        if (first.hasApplied(marks)) {
            return succeededFuture(true);
        }
        AtomicBoolean passed = new AtomicBoolean();
        return Tracing.span(
                        "wait for the flush",
                        () -> Futures.repeat(() -> database.usable()
                                .compose(yes -> poll.get())
                                .map(survey -> {
                                    passed.set(survey.hasApplied(marks));
                                    return !passed.get() && !deadline.hasPassed();
                                })))
                .map(done -> passed.get());
    }

    private static Problem notYet() {
        return Problem.unavailable("MySQL could not be confirmed to hold the change");
    }
}
