package dev.plaudit.bench;

import static dev.plaudit.testing.Patiently.awaiting;

import dev.plaudit.testing.http.Receiver;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;

/** One webhook whose receiver answers at once: whether it keeps up with a viral post, and how soon a lone like arrives. */
final class WebhookBenchmark implements AutoCloseable {
    private static final int LONE_LIKES = Integer.getInteger("loneLikes", 40);
    private static final Pattern CHANGE = Pattern.compile("\"eventId\"", Pattern.LITERAL);

    private final AtomicLong received = new AtomicLong();
    private volatile long lastArrivalNanos;
    private final Receiver receiver = new Receiver((post, response) -> {
        lastArrivalNanos = System.nanoTime();
        response.end();
        received.addAndGet(CHANGE.matcher(post.body()).results().count());
    });

    /** Those of the server that is then given to {@link #run}. */
    Map<String, String> variables() {
        return receiver.variables("bench");
    }

    List<String> run(BenchServer plaudit) {
        return List.of(viral(plaudit), lone(plaudit));
    }

    @Override
    public void close() {
        receiver.close();
    }

    private String viral(BenchServer plaudit) {
        new WorkloadComparison("viral", plaudit).warmUp(plaudit, 0);
        awaitAll(plaudit);
        long before = received.get();
        CompletableFuture<LoadRun> load = CompletableFuture.supplyAsync(
                () -> LoadRun.run(plaudit, "viral", WorkloadComparison.ROUNDS * WorkloadComparison.SECONDS),
                work -> new Thread(work).start());
        double maxLag = 0;
        while (load.copy().completeOnTimeout(null, 500, TimeUnit.MILLISECONDS).join() == null) {
            maxLag = Math.max(maxLag, plaudit.metric("plaudit_webhook_lag_seconds"));
        }
        long flushedNanos = System.nanoTime();
        awaitAll(plaudit);
        return "Webhook, viral: %,.0f likes a second with %d errors, and %,d changes delivered. Largest lag %.0f ms. The last arrived %d ms after MySQL had it."
                .formatted(
                        load.join().perSecond(),
                        load.join().errors(),
                        received.get() - before,
                        maxLag * 1000,
                        Math.max(0, lastArrivalNanos - flushedNanos) / 1_000_000);
    }

    /** The pauses are uneven, so that the likes fall at all points between the node's timers. */
    private String lone(BenchServer plaudit) {
        Random pauses = new Random(1);
        long[] millis = new long[LONE_LIKES];
        for (int n = 0; n < LONE_LIKES; n++) {
            LockSupport.parkNanos(pauses.nextInt(400_000_000));
            long before = received.get();
            long sentNanos = System.nanoTime();
            plaudit.api().like("post", "lone", "u" + n);
            awaiting("the like arrives").until(() -> received.get() > before);
            millis[n] = (lastArrivalNanos - sentNanos) / 1_000_000;
        }
        Arrays.sort(millis);
        return "Webhook, a lone like: from the request to the delivery, median %d ms, slowest of %d %d ms."
                .formatted(millis[LONE_LIKES / 2], LONE_LIKES, millis[LONE_LIKES - 1]);
    }

    /** It fails if a change is missing or comes twice. */
    private void awaitAll(BenchServer plaudit) {
        awaiting("the webhook has no lag").until(() -> plaudit.metric("plaudit_webhook_lag_seconds") == 0);
        awaiting("every change has arrived once")
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> received.get() == plaudit.sql("SELECT COUNT(*) FROM plaudit_events"));
    }
}
