package dev.plaudit.internal.persistence.flush;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.JournalReader;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Moves the journals of some partitions into MySQL, and heals them. There is no leader: every node runs all partitions. */
public final class Flusher {
    private static final long CHANGES_PER_TRANSACTION = 20_000;

    /** Larger transactions cost MySQL less for each change. So under load, with nobody waiting, changes gather this long. */
    private static final Duration GATHER = Duration.ofMillis(300);

    private static final long LOADED_FROM_CHANGES_PER_MILLI = 2;

    private final Journal journal;
    private final JournalReader reader;
    private final Database database;
    private final LogTail log;
    private final NodeState node;
    private final List<Integer> partitions;
    private final RecoveryReport recoveries;
    private Duration patience = GATHER;

    public Flusher(
            Journal journal,
            JournalReader reader,
            Database database,
            LogTail log,
            NodeState node,
            RecoveryReport recoveries,
            List<Integer> partitions) {
        this.journal = journal;
        this.reader = reader;
        this.database = database;
        this.log = log;
        this.node = node;
        this.partitions = partitions;
        this.recoveries = recoveries;
    }

    /** Someone is waiting for the next round, which under load may let changes gather for only so long. */
    public void hurry(Duration atMost) {
        patience = Collections.min(List.of(patience, atMost));
    }

    /** One transaction, if there is need. Answers whether there is more to do at once. */
    public Future<Boolean> round() {
        if (node.stores().mysqlOutage().isOngoing()) {
            return succeededFuture(false);
        }
        long gatherMillis = patience.toMillis();
        patience = GATHER;
        return journal.survey(partitions).compose(survey -> {
            survey.markers().forEach(recoveries::saw);
            if (survey.failure() != null && survey.markers().isEmpty()) {
                return failedFuture(survey.failure());
            }
            if (shouldWaitForMore(survey.backlog(), survey.lagMillis(), gatherMillis)
                    && survey.open() == partitions.size()) {
                return succeededFuture(false);
            }
            return unsettled(survey.markers())
                    .compose(markers -> markers.isEmpty() ? succeededFuture(reportUpToDate()) : flush(markers));
        });
    }

    /** Whether changes are arriving fast, the oldest can wait, and more would still fit in one transaction. */
    static boolean shouldWaitForMore(long backlog, long lagMillis, long patienceMillis) {
        return backlog > LOADED_FROM_CHANGES_PER_MILLI * Math.max(1, lagMillis)
                && lagMillis < patienceMillis
                && backlog < CHANGES_PER_TRANSACTION / 2;
    }

    /** Even an idle partition is compared with MySQL, since either side may have been restored. */
    private Future<List<Marker>> unsettled(List<Marker> markers) {
        return database.probe(CheckpointRows::all)
                .map(stored -> markers.stream()
                        .filter(marker -> !marker.isOpen() || marker.backlog() > 0 || !stored.contains(marker.end()))
                        .toList());
    }

    private boolean reportUpToDate() {
        node.stores().flush().report(this, null);
        node.stores().agreement().report(this, null);
        return false;
    }

    private Future<Boolean> flush(List<Marker> markers) {
        long started = System.nanoTime();
        long backlog = markers.stream().mapToLong(Marker::backlog).sum();
        double share = Math.min(1, (double) CHANGES_PER_TRANSACTION / Math.max(1, backlog));
        return database.write(session -> readBatches(session, markers, share)
                        .compose(batches ->
                                FlushBatch.write(session, batches).map(appended -> Map.entry(batches, appended))))
                .recover(this::reportIfUnwritable)
                .compose(written -> {
                    List<FlushBatch> batches = written.getKey();
                    log.add(written.getValue());
                    committed(batches, started);
                    boolean hasMore =
                            share < 1 && batches.stream().anyMatch(batch -> batch.step() == RecoveryStep.FLUSH);
                    return Future.join(batches.stream().map(this::updateRedis).toList())
                            .map(updated -> (hasMore || isRecovering(batches)) && !isHalted(batches));
                });
    }

    /** Leaves out a partition whose journal cannot be read, so that the rest still drain. */
    private Future<List<FlushBatch>> readBatches(SqlSession session, List<Marker> markers, double share) {
        Map<Integer, Long> backlogs = markers.stream().collect(Collectors.toMap(Marker::partition, Marker::backlog));
        return CheckpointRows.lock(session, List.copyOf(backlogs.keySet()))
                .compose(locked -> Futures.each(locked, checkpoint -> {
                    long changes = 1000 + (long) (share * backlogs.getOrDefault(checkpoint.partition(), 0L));
                    return FlushBatch.read(journal, reader, checkpoint, changes)
                            .onFailure(node.failures().ofTask("flush")::accept)
                            .map(Optional::of)
                            .otherwise(Optional.empty());
                }))
                .map(batches -> batches.stream().flatMap(Optional::stream).toList());
    }

    /** Each of these steps checks the marker first, so it does no harm by coming late. */
    private Future<?> updateRedis(FlushBatch batch) {
        return switch (batch.step()) {
            case UP_TO_DATE, FLUSH -> journal.markApplied(batch.reached());
            case FENCE, HALT -> journal.fenceUnlessRecovered(batch.stored(), batch.marker());
            case STORE_EPOCH, OPEN -> journal.open(batch.reached());
        };
    }

    private void committed(List<FlushBatch> batches, long started) {
        int changes =
                batches.stream().mapToInt(batch -> batch.edits().changes()).sum();
        if (changes > 0) {
            node.metrics().flushed(changes, started);
        }
        node.stores().flush().report(this, null);
        node.stores().agreement().report(this, isHalted(batches) ? halt() : null);
        recoveries.report(batches);
    }

    /** A MySQL that is down altogether is the monitor's to report. */
    private <T> Future<T> reportIfUnwritable(Throwable failure) {
        return database.probe(CheckpointRows::all)
                .onSuccess(answers -> node.stores().flush().report(this, failure))
                .transform(probed -> failedFuture(failure));
    }

    private static boolean isRecovering(List<FlushBatch> batches) {
        return batches.stream()
                .anyMatch(batch ->
                        batch.step() == RecoveryStep.FENCE || !batch.marker().isOpen());
    }

    private static boolean isHalted(List<FlushBatch> batches) {
        return batches.stream().anyMatch(batch -> batch.step() == RecoveryStep.HALT);
    }

    private static Throwable halt() {
        return new IllegalStateException("MySQL is behind what Redis has already written to it, as after a restore from"
                + " a backup. Bring MySQL up to date, or accept it as it is by deleting Plaudit's keys in Redis."
                + " See \"Restoring MySQL\" in docs/operations.md.");
    }
}
