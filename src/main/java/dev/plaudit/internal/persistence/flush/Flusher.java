package dev.plaudit.internal.persistence.flush;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.NodeState;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves the journals of some partitions into MySQL, and heals them. There is no leader: every node runs all partitions. */
public final class Flusher {
    private static final Logger LOG = LoggerFactory.getLogger(Flusher.class);
    private static final long CHANGES_PER_TRANSACTION = 20_000;

    private final Journal journal;
    private final Database database;
    private final NodeState node;
    private final List<Integer> partitions;

    public Flusher(Journal journal, Database database, NodeState node, List<Integer> partitions) {
        this.journal = journal;
        this.database = database;
        this.node = node;
        this.partitions = partitions;
    }

    /** One transaction, if there is need. Answers whether there is more to do at once. */
    public Future<Boolean> round() {
        if (node.stores().mysql().isOngoing()) {
            return succeededFuture(false);
        }
        return journal.survey(partitions)
                .compose(survey -> unsettled(survey.markers()))
                .compose(markers -> markers.isEmpty() ? succeededFuture(rested()) : flush(markers));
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
                .recover(this::blame)
                .compose(plans -> {
                    committed(plans, started);
                    return Future.join(plans.stream().map(this::tidy).toList())
                            .map(tidied -> !plans.isEmpty() && (share < 1 || isRecovering(plans)) && !isHalted(plans));
                });
    }

    /** Leaves out a partition whose Redis does not answer, so that the rest of a cluster still drains. */
    private Future<List<Plan>> plan(SqlSession session, List<Marker> markers, double share) {
        Map<Integer, Long> backlogs = markers.stream().collect(Collectors.toMap(Marker::partition, Marker::backlog));
        return CheckpointRows.lock(session, List.copyOf(backlogs.keySet()))
                .compose(locked -> Futures.each(locked, checkpoint -> {
                    long changes = 100 + (long) (share * backlogs.getOrDefault(checkpoint.partition(), 0L));
                    return Plan.read(journal, checkpoint, changes)
                            .map(Optional::of)
                            .otherwise(Optional.empty());
                }))
                .map(plans -> plans.stream().flatMap(Optional::stream).toList());
    }

    /** Each of these steps checks the marker first, so it does no harm by coming late. */
    private Future<?> tidy(Plan plan) {
        return switch (plan.move()) {
            case REST, FLUSH -> journal.markApplied(plan.reached());
            case FENCE, HALT -> journal.fence(plan.stored());
            case RAISE, OPEN -> journal.open(plan.reached());
        };
    }

    private void committed(List<Plan> plans, long started) {
        int changes = plans.stream()
                .flatMap(plan -> plan.edits().stream())
                .mapToInt(edit -> edit.changes().size())
                .sum();
        if (changes > 0) {
            node.metrics().flushed(changes, started);
        }
        node.stores().flush().report(this, null);
        node.stores().agreement().report(this, isHalted(plans) ? halt() : null);
        List<Plan> healed = plans.stream()
                .filter(plan -> plan.move() == Move.RAISE && plan.stored().epoch() > 0)
                .toList();
        healed.forEach(plan -> node.metrics().recovered());
        if (!healed.isEmpty()) {
            LOG.warn(
                    "Redis was restarted, emptied or replaced. Partitions {} start again from MySQL, which now has all"
                            + " of their journals that could be kept.",
                    healed.stream().map(Plan::partition).toList());
        }
    }

    /** A MySQL that is down altogether is the monitor's to report. */
    private <T> Future<T> blame(Throwable failure) {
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
