package dev.plaudit.chaos;

import dev.plaudit.chaos.Workload.ClientRequest;
import dev.plaudit.chaos.failures.Deployment;
import dev.plaudit.chaos.failures.Pauses;
import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.Intent;
import dev.plaudit.chaos.history.RedisLoss;
import dev.plaudit.testing.NodeProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The clients of a run. Each keeps to one node, so that a frozen node does not collect them all. After a single write,
 * it reads that resource through the other node at once. A moderator works beside them.
 */
final class Clients implements AutoCloseable {
    private static final int COUNT = 12;

    private final Deployment deployment;
    private final int rate;
    private final Moderator moderator;
    private final Recorder recorder = new Recorder();
    private final ExecutorService threads = Executors.newFixedThreadPool(COUNT + 1);
    private final List<Future<?>> running = new ArrayList<>();
    private final AtomicLong slowestMillis = new AtomicLong();
    private volatile boolean stopping;

    /** @param rate the most operations a second, for all clients together */
    Clients(Deployment deployment, Supplier<Workload> workloads, Moderator moderator, int rate) {
        this.moderator = moderator;
        this.deployment = deployment;
        this.rate = rate;
        for (int n = 0; n < COUNT; n++) {
            NodeProcess own = deployment.nodes().get(n % 2);
            NodeProcess other = deployment.nodes().get(1 - n % 2);
            Workload workload = workloads.get();
            running.add(threads.submit(() -> keepAsking(own, other, workload)));
        }
        Workload ofLeaver = workloads.get();
        running.add(threads.submit(() -> keepModerating(ofLeaver)));
    }

    /** Whether so many operations have been answered, or a client has failed and there is no point in going on. */
    boolean haveHad(long operations) {
        return recorder.answered() >= operations || running.stream().anyMatch(Future::isDone);
    }

    History finish(List<RedisLoss> losses) throws InterruptedException, ExecutionException {
        stopping = true;
        for (Future<?> client : running) {
            client.get();
        }
        return recorder.history(moderator.history(), losses);
    }

    /** The longest wait for a node that was not itself frozen or restarting. */
    long slowestMillis() {
        return slowestMillis.get();
    }

    @Override
    public void close() {
        stopping = true;
        threads.shutdown();
    }

    private void keepAsking(NodeProcess own, NodeProcess other, Workload workload) {
        while (!stopping) {
            long started = System.nanoTime();
            ClientRequest request = workload.next();
            int operations = ask(own, request);
            Intent first = request.intents().get(0);
            if (operations == 1 && first.verb() != Intent.Verb.READ && deployment.isWell(other)) {
                operations += ask(other, workload.feedWith(first));
            }
            Pauses.millis(1000L * COUNT * operations / rate - millisSince(started));
        }
    }

    private void keepModerating(Workload ofLeaver) {
        while (!stopping) {
            deployment.nodes().stream()
                    .filter(deployment::isWell)
                    .findFirst()
                    .ifPresent(node -> ask(node, ofLeaver.leaversWrites()));
            moderator.moderate();
        }
    }

    private int ask(NodeProcess node, ClientRequest request) {
        int failureMarks = deployment.failureMarks(node);
        long started = System.nanoTime();
        recorder.perform(node.api(), request);
        if (deployment.isWell(node) && deployment.failureMarks(node) == failureMarks) {
            slowestMillis.accumulateAndGet(millisSince(started), Math::max);
        }
        return request.intents().size();
    }

    private static long millisSince(long nanoTime) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanoTime);
    }
}
