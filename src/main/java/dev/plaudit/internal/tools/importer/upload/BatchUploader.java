package dev.plaudit.internal.tools.importer.upload;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Keeps several batches in flight, since each waits for a flush: more while answers are quick, and fewer when they are
 * slow, so that live requests get their turn. A batch that depends on an earlier one waits for it. Ops must come grouped
 * by resource, from one thread.
 */
public final class BatchUploader implements AutoCloseable {
    private static final int MIN_IN_FLIGHT = 2;
    private static final int MAX_IN_FLIGHT = 24;
    private static final Duration SLOW_ANSWER = Duration.ofMillis(1_200);

    private record BatchAnswer(List<BatchSender.RefusedOp> refusals, Duration took) {}

    private record SentBatch(ImportBatch batch, CompletableFuture<BatchAnswer> answer) {}

    private final ExecutorService senders = Executors.newFixedThreadPool(MAX_IN_FLIGHT);
    private final Deque<SentBatch> inFlight = new ArrayDeque<>();
    private final ServiceClient service;
    private final ImportReport report;
    private final long allOps;
    private ImportBatch filling = new ImportBatch();
    private String lastAttributes = "";
    private int inFlightLimit = 2 * MIN_IN_FLIGHT;

    public BatchUploader(ServiceClient service, ImportReport report, long allOps) {
        this.service = service;
        this.report = report;
        this.allOps = allOps;
    }

    public void add(EncodedOp op) {
        // Each row of a table may repeat its resource's attributes.
        if (op.user().isEmpty() && !op.replayed() && op.json().equals(lastAttributes)) {
            report.answered(1, allOps);
            return;
        }
        lastAttributes = op.user().isEmpty() ? op.json() : lastAttributes;
        while (!filling.offer(op)) {
            dispatch();
        }
    }

    /** Returns when every op that was added has been answered. */
    public void flush() {
        if (!filling.ops().isEmpty()) {
            dispatch();
        }
        while (!inFlight.isEmpty()) {
            awaitOldest();
        }
    }

    @Override
    public void close() {
        senders.shutdownNow();
    }

    private void dispatch() {
        ImportBatch batch = filling;
        filling = new ImportBatch();
        while (inFlight.size() >= inFlightLimit || inFlight.stream().anyMatch(sent -> batch.dependsOn(sent.batch))) {
            awaitOldest();
        }
        inFlight.add(new SentBatch(batch, CompletableFuture.supplyAsync(() -> send(batch), senders)));
    }

    private BatchAnswer send(ImportBatch batch) {
        long started = System.nanoTime();
        List<BatchSender.RefusedOp> refusals = new BatchSender(service).send(batch);
        return new BatchAnswer(refusals, Duration.ofNanos(System.nanoTime() - started));
    }

    private void awaitOldest() {
        SentBatch oldest = inFlight.remove();
        BatchAnswer answer;
        try {
            answer = oldest.answer.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof CommandException cause ? cause : failure;
        }
        answer.refusals.forEach(refusal -> report.reject(refusal.location(), refusal.cause()));
        report.answered(oldest.batch.ops().size(), allOps);
        inFlightLimit = answer.took.compareTo(SLOW_ANSWER) > 0
                ? Math.max(inFlightLimit - 1, MIN_IN_FLIGHT)
                : Math.min(inFlightLimit + 1, MAX_IN_FLIGHT);
    }
}
