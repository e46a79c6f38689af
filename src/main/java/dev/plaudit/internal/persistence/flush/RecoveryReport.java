package dev.plaudit.internal.persistence.flush;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Moment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what each recovery found, and whether acknowledged changes went with Redis's data. */
final class RecoveryReport {
    private static final Logger LOG = LoggerFactory.getLogger(RecoveryReport.class);

    enum JournalState {
        INTACT("Redis was restarted or replaced, or a recovery was asked for. The journals of partitions {} continued"
                + " MySQL's checkpoints and were kept whole. They start again from MySQL."),
        EMPTIED(
                "Redis has lost its data for partitions {}. Changes that it had acknowledged and MySQL did not have yet, if"
                        + " there were any, are lost. They start again from MySQL."),
        CUT_SHORT(
                "Redis has lost data: the journals of partitions {} went back in time or have a gap. Changes that it had"
                        + " acknowledged and MySQL did not have yet, if there were any, are lost. They start again from MySQL.");

        private final String message;

        JournalState(String message) {
            this.message = message;
        }
    }

    private final Database database;
    private final NodeState node;

    /** The furthest that this node has seen each journal go. */
    private final Map<Integer, Checkpoint> furthest = new HashMap<>();

    RecoveryReport(Database database, NodeState node) {
        this.database = database;
        this.node = node;
    }

    void saw(Marker marker) {
        if (marker.isOpen()) {
            furthest.merge(
                    marker.partition(), marker.end(), (old, next) -> next.version() > old.version() ? next : old);
        }
    }

    /** For batches that have committed. A partition's first opening is no recovery. */
    void report(List<FlushBatch> batches) {
        batches.stream()
                .filter(batch -> batch.step() == RecoveryStep.STORE_EPOCH
                        && batch.stored().epoch() > 0)
                .collect(Collectors.groupingBy(
                        this::judge, Collectors.mapping(FlushBatch::partition, Collectors.toList())))
                .forEach(this::report);
    }

    void report(JournalState state, List<Integer> partitions) {
        String message = state.message.replace("{}", partitions.toString());
        node.metrics().recovered(partitions.size(), state != JournalState.INTACT);
        if (state == JournalState.INTACT) {
            LOG.warn("{}", message);
        } else {
            LOG.error("{}", message);
            node.failures().showLasting("journal", FailureKind.AWAY, message);
            database.write(session -> StateRows.recordLoss(session, Moment.now()))
                    .onFailure(node.failures().ofTask("flush")::accept);
        }
    }

    private JournalState judge(FlushBatch batch) {
        Marker marker = batch.marker();
        Checkpoint stored = batch.stored();
        Checkpoint seen = furthest.getOrDefault(batch.partition(), stored);
        if (marker.epoch() == 0) {
            return JournalState.EMPTIED;
        }
        boolean sawMore = seen.epoch() == stored.epoch() && seen.version() > stored.version();
        return sawMore || marker.tail() != stored.version() ? JournalState.CUT_SHORT : JournalState.INTACT;
    }
}
