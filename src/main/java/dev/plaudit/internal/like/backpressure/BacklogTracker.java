package dev.plaudit.internal.like.backpressure;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** What this verticle last heard of the journals, which decides how much more they take and how fast. */
public final class BacklogTracker {
    public static final Duration POLL = Duration.ofMillis(100);

    /** Lag beyond the flush's interval that costs writers nothing. Large batches are slowed first, and wait apart. */
    private static final Duration SMALL_GRACE = Duration.ofMillis(550);

    private static final Duration LARGE_GRACE = Duration.ofMillis(400);

    private final Vertx vertx;
    private final Journal journal;
    private final Settings settings;
    private final Throttle smallWrites;
    private final Throttle largeWrites;
    private final long[] changes;

    public BacklogTracker(Vertx vertx, Journal journal, Settings settings) {
        this.vertx = vertx;
        this.journal = journal;
        this.settings = settings;
        this.smallWrites = new Throttle(settings.flush().interval().plus(SMALL_GRACE), System::nanoTime);
        this.largeWrites = new Throttle(settings.flush().interval().plus(LARGE_GRACE), System::nanoTime);
        this.changes = new long[settings.partitions()];
    }

    /** How many changes these partitions may hold between them, given what the others hold. */
    public long backlogRoom(List<Integer> partitions) {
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
    public Future<Void> turn(int ops, boolean large) {
        return Futures.pause(vertx, (large ? largeWrites : smallWrites).book(ops));
    }

    /** Called on a timer. Each write's reply tells of a backlog, so there is nothing to ask while none is known. */
    public Future<?> poll() {
        if (Arrays.stream(changes).sum() == 0) {
            smallWrites.lift();
            largeWrites.lift();
            return succeededFuture();
        }
        return journal.survey(settings.allPartitions()).onSuccess(survey -> {
            survey.markers().forEach(marker -> heard(marker.partition(), marker.backlog()));
            smallWrites.observe(survey.lagMillis(), survey.written() - survey.backlog());
            largeWrites.observe(survey.lagMillis(), survey.written() - survey.backlog());
        });
    }
}
