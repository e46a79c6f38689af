package dev.plaudit.internal.like.backpressure;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.runtime.FailureLog;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.PeriodicTask;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** What this verticle last heard of the journals, which decides how much more they take and how fast. */
public final class BacklogTracker {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Vertx vertx;
    private final Journal journal;
    private final Settings settings;
    private final Throttle throttle;
    private final long[] changes;

    public BacklogTracker(Vertx vertx, Journal journal, Settings settings, FailureLog failures) {
        this.vertx = vertx;
        this.journal = journal;
        this.settings = settings;
        this.throttle = new Throttle(settings.flush().interval(), System::nanoTime);
        this.changes = new long[settings.partitions()];
        new PeriodicTask(vertx, POLL, this::poll, failures.ofTask("backlog")).runSoon();
    }

    /** How many changes these partitions may hold between them, given what the others hold. */
    public long room(List<Integer> partitions) {
        long room = settings.flush().maxBacklog() - Arrays.stream(changes).sum();
        for (int partition : partitions) {
            room += changes[partition];
        }
        return room;
    }

    public void heard(int partition, long backlog) {
        changes[partition] = backlog;
    }

    /** Completes when so many ops may go ahead. */
    public Future<Void> turn(int ops) {
        return Futures.pause(vertx, throttle.book(ops));
    }

    /** Each write's reply tells of a backlog, so there is nothing to ask while none is known. */
    private Future<Boolean> poll() {
        if (Arrays.stream(changes).sum() == 0) {
            throttle.lift();
            return succeededFuture(false);
        }
        return journal.survey(settings.allPartitions()).map(survey -> {
            survey.markers().forEach(marker -> heard(marker.partition(), marker.backlog()));
            throttle.observe(survey.lagMillis(), survey.written() - survey.backlog());
            return false;
        });
    }
}
