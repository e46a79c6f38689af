package dev.plaudit.internal.persistence.flush;

import dev.plaudit.internal.mysql.LossRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what each recovery found, and whether acknowledged changes went with Redis's data. */
public final class RecoveryReport {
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

    private record Sighting(Marker marker, long atMicros) {}

    private final Database database;
    private final NodeState node;

    /** The furthest that this node has seen each journal go. */
    private final Map<Integer, Sighting> furthest = new HashMap<>();

    public RecoveryReport(Database database, NodeState node) {
        this.database = database;
        this.node = node;
    }

    /** Also while MySQL is away and nothing is flushed, since then the most can be lost. */
    public void saw(Marker marker) {
        if (marker.isOpen()) {
            furthest.merge(
                    marker.partition(),
                    new Sighting(marker, Moment.now().micros()),
                    (old, next) -> marker.tail() >= old.marker.tail() ? next : old);
        }
    }

    /** For batches that have committed. A partition's first opening is no recovery. */
    void report(List<FlushBatch> batches) {
        batches.stream()
                .filter(batch -> batch.step() == RecoveryStep.STORE_EPOCH
                        && batch.stored().epoch() > 0)
                .collect(
                        Collectors.groupingBy(this::judge, Collectors.mapping(FlushBatch::stored, Collectors.toList())))
                .forEach(this::report);
    }

    void report(JournalState state, List<Checkpoint> stored) {
        String message = state.message.replace(
                "{}", stored.stream().map(Checkpoint::partition).toList().toString());
        node.metrics().recovered(stored.size(), state != JournalState.INTACT);
        if (state == JournalState.INTACT) {
            LOG.warn("{}", message);
            return;
        }
        Answers.Loss loss =
                stored.stream().map(this::lossAfter).reduce(Answers.Loss::plus).orElseThrow();
        String whole = "%s No lost change is older than %s. This node had counted %d."
                .formatted(message, loss.from(), loss.changes());
        LOG.error("{}", whole);
        node.failures().showLasting("journal", FailureKind.AWAY, whole);
        database.write(session -> LossRows.record(session, loss))
                .onFailure(node.failures().ofTask("flush")::accept);
    }

    /** What follows the checkpoint is lost. The last sighting tells more, unless part of its backlog was flushed since. */
    private Answers.Loss lossAfter(Checkpoint stored) {
        Moment now = Moment.now();
        Sighting seen = sightingOf(stored);
        if (seen != null && seen.marker.tail() <= stored.version()) {
            return new Answers.Loss(new Moment(seen.atMicros), now, 0);
        }
        if (seen != null && seen.marker.applied() == stored.version()) {
            return new Answers.Loss(new Moment(seen.atMicros - seen.marker.lagMicros()), now, seen.marker.backlog());
        }
        return new Answers.Loss(new Moment(Math.min(stored.version(), now.micros())), now, 0);
    }

    private @Nullable Sighting sightingOf(Checkpoint stored) {
        Sighting seen = furthest.get(stored.partition());
        return seen != null && seen.marker.epoch() == stored.epoch() ? seen : null;
    }

    private JournalState judge(FlushBatch batch) {
        Marker marker = batch.marker();
        Checkpoint stored = batch.stored();
        Sighting seen = sightingOf(stored);
        if (marker.epoch() == 0) {
            return JournalState.EMPTIED;
        }
        boolean sawMore = seen != null && seen.marker.tail() > stored.version();
        return sawMore || marker.tail() != stored.version() ? JournalState.CUT_SHORT : JournalState.INTACT;
    }
}
