package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.value.Write;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Keeps several batches on their way, since each waits for a flush. One that depends on an earlier one waits for it, so
 * the result is that of sending the rows one by one. All but the sending happens on the reader's thread.
 */
final class BatchUploader implements ImportTarget, AutoCloseable {
    private static final int IN_FLIGHT = 8;

    private record Sent(ImportBatch batch, CompletableFuture<List<BatchSender.RefusedOp>> refusals) {}

    private final ExecutorService senders = Executors.newFixedThreadPool(IN_FLIGHT);
    private final Deque<Sent> inFlight = new ArrayDeque<>();
    private final ServiceClient service;
    private final ImportReport report;
    private ImportBatch filling = new ImportBatch();

    BatchUploader(ServiceClient service, ImportReport report) {
        this.service = service;
        this.report = report;
    }

    @Override
    public void add(String location, Write op) {
        while (!filling.offer(location, op)) {
            dispatch();
        }
    }

    @Override
    public void add(String location, ErasedUnlike unlike) {
        finish();
        unlike.resolve(service).ifPresent(op -> add(location, op));
    }

    @Override
    public void finish() {
        if (!filling.entries().isEmpty()) {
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
        for (Sent earlier : List.copyOf(inFlight)) {
            if (inFlight.size() == IN_FLIGHT || batch.dependsOn(earlier.batch())) {
                while (inFlight.contains(earlier)) {
                    awaitOldest();
                }
            }
        }
        inFlight.add(
                new Sent(batch, CompletableFuture.supplyAsync(() -> new BatchSender(service).send(batch), senders)));
    }

    private void awaitOldest() {
        try {
            inFlight.remove().refusals().join().forEach(refusal -> report.reject(refusal.location(), refusal.cause()));
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof CommandException cause ? cause : failure;
        }
    }
}
