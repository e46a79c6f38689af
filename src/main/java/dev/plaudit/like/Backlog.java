package dev.plaudit.like;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.model.Problem;
import dev.plaudit.redis.Journal;
import dev.plaudit.support.Chore;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** What this verticle last heard of the journals, and how much it so slows its writers. */
final class Backlog {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Lag beyond the flush's interval that costs writers nothing. */
    private static final long GRACE_MILLIS = 300;

    /** From there on each op takes a turn this long, which doubles with every step of further lag. */
    private static final double FIRST_TURN_NANOS = 5_000;

    private static final double DOUBLING_MILLIS = 75;
    private static final double LONGEST_TURN_NANOS = 500_000;
    private static final long LONGEST_WAIT_MILLIS = 2500;

    /** A flush that has got nowhere for this long is an outage, which slowing writers would not help. */
    private static final Duration STALL = Duration.ofSeconds(2);

    private final Vertx vertx;
    private final Journal journal;
    private final Settings settings;
    private final long[] changes;
    private long flushed;
    private Deadline stalls = Deadline.after(Duration.ZERO);
    private long turnNanos;
    private long nextTurn = System.nanoTime();

    Backlog(Vertx vertx, Journal journal, Settings settings) {
        this.vertx = vertx;
        this.journal = journal;
        this.settings = settings;
        this.changes = new long[settings.partitions()];
        new Chore(vertx, POLL, this::poll).runSoon();
    }

    /** How many changes these partitions may hold between them, given what the others hold. */
    long room(List<Integer> partitions) {
        long room = settings.flush().maxBacklog() - Arrays.stream(changes).sum();
        for (int partition : partitions) {
            room += changes[partition];
        }
        return room;
    }

    void heard(int partition, long backlog) {
        changes[partition] = backlog;
    }

    /** Completes when so many ops may go ahead. */
    Future<Void> turn(int ops) {
        long now = System.nanoTime();
        long waitMillis = (nextTurn - now) / 1_000_000;
        if (turnNanos == 0) {
            nextTurn = now;
            return succeededFuture();
        }
        if (waitMillis > LONGEST_WAIT_MILLIS) {
            return failedFuture(Problem.unavailable("likes are arriving faster than MySQL can take them"));
        }
        nextTurn = now + Math.max(0, nextTurn - now) + ops * turnNanos;
        return Futures.pause(vertx, waitMillis);
    }

    private Future<Boolean> poll() {
        if (Arrays.stream(changes).sum() == 0) {
            turnNanos = 0;
            return succeededFuture(false);
        }
        return journal.survey(settings.allPartitions()).map(survey -> {
            survey.markers().forEach(marker -> heard(marker.partition(), marker.backlog()));
            if (flushed != survey.written() - survey.backlog()) {
                flushed = survey.written() - survey.backlog();
                stalls = Deadline.after(STALL);
            }
            long excess = survey.lagMillis() - settings.flush().interval().toMillis() - GRACE_MILLIS;
            turnNanos = excess <= 0 || stalls.hasPassed()
                    ? 0
                    : (long) Math.min(LONGEST_TURN_NANOS, FIRST_TURN_NANOS * Math.pow(2, excess / DOUBLING_MILLIS));
            return false;
        });
    }
}
