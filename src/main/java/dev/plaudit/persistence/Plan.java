package dev.plaudit.persistence;

import dev.plaudit.model.Checkpoint;
import dev.plaudit.model.Edit;
import dev.plaudit.mysql.CheckpointRows;
import dev.plaudit.mysql.Session;
import dev.plaudit.mysql.Tables;
import dev.plaudit.redis.Journal;
import io.vertx.core.Future;
import java.util.List;

/** One partition's part in a flush transaction. */
record Plan(Checkpoint stored, Journal.Slice slice, Move move) {
    /** The journal is read after the lock is held, so no other node can have flushed it meanwhile. */
    static Future<Plan> read(Journal journal, Checkpoint locked, long changes) {
        return journal.read(locked, changes).map(slice -> new Plan(locked, slice, Move.next(locked, slice)));
    }

    /** The changes and the checkpoints commit together, which is all that makes a flush exactly-once. */
    static Future<Void> write(Session session, List<Plan> plans) {
        List<Checkpoint> moved = plans.stream()
                .filter(plan -> !plan.reached().equals(plan.stored))
                .map(Plan::reached)
                .toList();
        List<Edit> edits = plans.stream().flatMap(plan -> plan.edits().stream()).toList();
        return CheckpointRows.save(session, moved).compose(saved -> Tables.apply(session, edits));
    }

    int partition() {
        return stored.partition();
    }

    List<Edit> edits() {
        return move == Move.FLUSH ? slice.edits() : List.of();
    }

    /** The checkpoint once the transaction has committed. */
    Checkpoint reached() {
        long fence = slice.marker().fence();
        return switch (move) {
            case FLUSH -> new Checkpoint(partition(), stored.epoch(), slice.ends());
            case RAISE -> new Checkpoint(partition(), fence, fence);
            default -> stored;
        };
    }
}
