package dev.plaudit.internal.persistence.flush;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Moves the journals of some partitions into MySQL, and heals them. There is no leader: every node runs all partitions. */
public final class Flusher {
    private static final long CHANGES_PER_TRANSACTION = 20_000;

    /** Larger transactions cost MySQL less for each change. So under load, with nobody waiting, changes gather this long. */
    private static final long GATHER_MILLIS = 300;

    private static final long LOADED_FROM_CHANGES = 500;

    private final Journal journal;
    private final Database database;
    private final NodeState node;
    private final List<Integer> partitions;
    private final RecoveryReport recoveries;
    private boolean awaited;

    public Flusher(Journal journal, Database database, NodeState node, List<Integer> partitions) {
        this.journal = journal;
        this.database = database;
        this.node = node;
        this.partitions = partitions;
        this.recoveries = new RecoveryReport(database, node);
    }

    /** Someone is waiting for the next round. */
    public void hurry() {
        awaited = true;
    }

    /** One transaction, if there is need. Answers whether there is more to do at once. */
    public Future<Boolean> round() {
        if (node.stores().mysql().isOngoing()) {
            return succeededFuture(false);
        }
        boolean mayGather = !awaited;
        awaited = false;
        return journal.survey(partitions).compose(survey -> {
            survey.markers().forEach(recoveries::saw);
            if (survey.failure() != null && survey.markers().isEmpty()) {
                return failedFuture(survey.failure());
            }
            boolean isLoaded =
                    survey.backlog() >= LOADED_FROM_CHANGES && survey.backlog() < CHANGES_PER_TRANSACTION / 2;
            if (mayGather && isLoaded && survey.lagMillis() < GATHER_MILLIS && survey.open() == partitions.size()) {
                return succeededFuture(false);
            }
            return unsettled(survey.markers())
                    .compose(markers -> markers.isEmpty() ? succeededFuture(rested()) : flush(markers));
        });
    }

    /** Even an idle partition is compared with MySQL, since either side may have been restored. */
    private Future<List<Marker>> unsettled(List<Marker> markers) {
        return database.probe(CheckpointRows::all)
                .map(stored -> markers.stream()
                        .filter(marker -> !marker.isOpen() || marker.backlog() > 0 || !stored.contains(marker.end()))
                        .toList());
    }

    private boolean rested() {
        node.stores().flush().report(this, null);
        node.stores().agreement().report(this, null);
        return false;
    }

    private Future<Boolean> flush(List<Marker> markers) {
        long started = System.nanoTime();
        long backlog = markers.stream().mapToLong(Marker::backlog).sum();
        double share = Math.min(1, (double) CHANGES_PER_TRANSACTION / Math.max(1, backlog));
        return database.write(session -> plan(session, markers, share)
                        .compose(plans -> Plan.write(session, plans).map(plans)))
                .recover(this::reportIfUnwritable)
                .compose(plans -> {
                    committed(plans, started);
                    boolean hasMore = share < 1 && plans.stream().anyMatch(plan -> plan.move() == Move.FLUSH);
                    return Future.join(plans.stream().map(this::updateRedis).toList())
                            .map(updated -> (hasMore || isRecovering(plans)) && !isHalted(plans));
                });
    }

    /** Leaves out a partition whose journal cannot be read, so that the rest still drain. */
    private Future<List<Plan>> plan(SqlSession session, List<Marker> markers, double share) {
        Map<Integer, Long> backlogs = markers.stream().collect(Collectors.toMap(Marker::partition, Marker::backlog));
        return CheckpointRows.lock(session, List.copyOf(backlogs.keySet()))
                .compose(locked -> Futures.each(locked, checkpoint -> {
                    long changes = 1000 + (long) (share * backlogs.getOrDefault(checkpoint.partition(), 0L));
                    return Plan.read(journal, checkpoint, changes)
                            .onFailure(node.failures().ofTask("flush")::accept)
                            .map(Optional::of)
                            .otherwise(Optional.empty());
                }))
                .map(plans -> plans.stream().flatMap(Optional::stream).toList());
    }

    /** Each of these steps checks the marker first, so it does no harm by coming late. */
    private Future<?> updateRedis(Plan plan) {
        return switch (plan.move()) {
            case REST, FLUSH -> journal.markApplied(plan.reached());
            case FENCE, HALT -> journal.fence(plan.stored());
            case RAISE, OPEN -> journal.open(plan.reached());
        };
    }

    private void committed(List<Plan> plans, long started) {
        int changes = plans.stream().mapToInt(plan -> plan.edits().changes()).sum();
        if (changes > 0) {
            node.metrics().flushed(changes, started);
        }
        node.stores().flush().report(this, null);
        node.stores().agreement().report(this, isHalted(plans) ? halt() : null);
        recoveries.report(plans);
    }

    /** A MySQL that is down altogether is the monitor's to report. */
    private <T> Future<T> reportIfUnwritable(Throwable failure) {
        return database.probe(CheckpointRows::all)
                .onSuccess(answers -> node.stores().flush().report(this, failure))
                .transform(probed -> failedFuture(failure));
    }

    private static boolean isRecovering(List<Plan> plans) {
        return plans.stream()
                .anyMatch(plan ->
                        plan.move() == Move.FENCE || !plan.slice().marker().isOpen());
    }

    private static boolean isHalted(List<Plan> plans) {
        return plans.stream().anyMatch(plan -> plan.move() == Move.HALT);
    }

    private static Throwable halt() {
        return new IllegalStateException("MySQL is behind what Redis has already written to it, as after a restore from"
                + " a backup. Bring MySQL up to date, or accept it as it is by deleting Plaudit's keys in Redis."
                + " See \"Restoring MySQL\" in docs/operations.md.");
    }
}
