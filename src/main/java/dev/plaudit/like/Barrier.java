package dev.plaudit.like;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Nudges;
import dev.plaudit.model.Checkpoint;
import dev.plaudit.model.Problem;
import dev.plaudit.mysql.CheckpointRows;
import dev.plaudit.mysql.Database;
import dev.plaudit.redis.Journal;
import dev.plaudit.redis.Marker;
import dev.plaudit.support.Batcher;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Waits until MySQL holds what Redis has acknowledged. Everything that MySQL answers stands behind it, so nothing has to
 * merge rows with unflushed changes. However many wait, they share one poll.
 */
final class Barrier {
    private static final Duration FRESH_PATIENCE = Duration.ofSeconds(2);
    private static final Duration SETTLE_PATIENCE = Duration.ofSeconds(20);
    private static final long POLL_MILLIS = 3;
    private static final long REOPEN_MILLIS = 20;

    private final Vertx vertx;
    private final Database database;
    private final Nudges nudges;
    private final Supplier<Future<Journal.Survey>> markersNow;
    private final Supplier<Future<Journal.Survey>> markersAfterFlush;
    private final Supplier<Future<List<Checkpoint>>> checkpoints;

    Barrier(Vertx vertx, Journal journal, Database database, Nudges nudges, List<Integer> partitions) {
        this.vertx = vertx;
        this.database = database;
        this.nudges = nudges;
        Context context = vertx.getOrCreateContext();
        this.markersNow = Batcher.shared(context, waiters -> journal.survey(partitions));
        this.markersAfterFlush = Batcher.shared(context, waiters -> {
            nudges.flush();
            return vertx.timer(POLL_MILLIS + waiters / 50).compose(paused -> journal.survey(partitions));
        });
        this.checkpoints = Batcher.shared(context, waiters -> database.read(CheckpointRows::all));
    }

    /** Answers whether MySQL has caught up with these partitions; false if it was not wanted, or took too long. */
    Future<Boolean> fresh(List<Integer> partitions, boolean wanted) {
        if (!wanted) {
            return succeededFuture(false);
        }
        // The timer covers a Redis that has only just gone silent.
        return Futures.within(
                FRESH_PATIENCE.plusMillis(100),
                catchUp(partitions, Deadline.after(FRESH_PATIENCE)),
                succeededFuture(false));
    }

    /** The same for work that cannot do without. */
    Future<Void> settled(List<Integer> partitions) {
        return catchUp(partitions, Deadline.after(SETTLE_PATIENCE))
                .compose(caughtUp -> caughtUp ? succeededFuture() : failedFuture(notYet()));
    }

    /** Fails if a partition has a new epoch since, because what was written may have been lost with the old one. */
    Future<Void> durable(Collection<Checkpoint> written, Duration patience) {
        return markersNow
                .get()
                .compose(survey -> await(survey, written, Deadline.after(patience)))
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
    Future<Void> reopening() {
        nudges.flush();
        return database.usable().compose(yes -> vertx.timer(REOPEN_MILLIS));
    }

    private Future<Boolean> catchUp(List<Integer> partitions, Deadline deadline) {
        return markersNow.get().compose(survey -> {
            List<Marker> markers = partitions.stream()
                    .map(survey::marker)
                    .filter(Objects::nonNull)
                    .toList();
            if (markers.size() < partitions.size() || !markers.stream().allMatch(Marker::isOpen)) {
                return retry(partitions, deadline);
            }
            List<Checkpoint> ends = markers.stream().map(Marker::end).toList();
            return await(survey, ends, deadline)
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
                : reopening().compose(paused -> catchUp(partitions, deadline));
    }

    /** Until the applied marks have passed these. A recovery passes them too. */
    private Future<Boolean> await(Journal.Survey first, Collection<Checkpoint> marks, Deadline deadline) {
        if (first.hasApplied(marks)) {
            return succeededFuture(true);
        }
        AtomicBoolean passed = new AtomicBoolean();
        return Futures.repeat(() -> database.usable()
                        .compose(yes -> markersAfterFlush.get())
                        .map(survey -> {
                            passed.set(survey.hasApplied(marks));
                            return !passed.get() && !deadline.hasPassed();
                        }))
                .map(done -> passed.get());
    }

    private static Problem notYet() {
        return Problem.unavailable("MySQL could not be confirmed to hold the change");
    }
}
