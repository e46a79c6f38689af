package dev.plaudit.chaos;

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

/** The clients of a run. Each keeps to one node, so that a frozen node does not collect them all. */
final class Crowd implements AutoCloseable {
    private static final int CLIENTS = 12;

    private final Stage stage;
    private final Recorder recorder = new Recorder();
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    private final List<Future<?>> clients = new ArrayList<>();
    private final AtomicLong slowestMillis = new AtomicLong();
    private volatile boolean stopping;

    /** @param rate the most operations a second, for all clients together */
    Crowd(Stage stage, Supplier<Workload> workloads, int rate) {
        this.stage = stage;
        for (int n = 0; n < CLIENTS; n++) {
            NodeProcess node = stage.nodes.get(n % stage.nodes.size());
            Workload workload = workloads.get();
            clients.add(threads.submit(() -> keepAsking(node, workload, rate)));
        }
    }

    /** Whether so many operations have been answered, or a client has failed and there is no point in going on. */
    boolean hasHad(long operations) {
        return recorder.answered() >= operations || clients.stream().anyMatch(Future::isDone);
    }

    List<Operation> finish() throws InterruptedException, ExecutionException {
        stopping = true;
        for (Future<?> client : clients) {
            client.get();
        }
        return recorder.history();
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

    private void keepAsking(NodeProcess node, Workload workload, int rate) {
        while (!stopping) {
            Workload.Request request = workload.next();
            int turns = stage.turns(node);
            long started = System.nanoTime();
            recorder.perform(node.api(), request);
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started);
            if (stage.isWell(node) && stage.turns(node) == turns) {
                slowestMillis.accumulateAndGet(millis, Math::max);
            }
            Nemesis.pause(1000L * CLIENTS * request.intents().size() / rate - millis);
        }
    }
}
