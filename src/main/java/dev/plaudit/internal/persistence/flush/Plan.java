package dev.plaudit.internal.persistence.flush;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.bulk.TableWriter;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.JournalSlice;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.Edits;
import io.vertx.core.Future;
import java.util.List;

/** One partition's part in a flush transaction. */
public record Plan(Checkpoint stored, JournalSlice slice, Move move) {
    /** The journal is read after the lock is held, so no other node can have flushed it meanwhile. */
    public static Future<Plan> read(Journal journal, Checkpoint locked, long changes) {
        return journal.read(locked, changes).map(slice -> new Plan(locked, slice, Move.next(locked, slice)));
    }

    /** The changes and the checkpoints commit together, which is all that makes a flush exactly-once. */
    public static Future<Void> write(SqlSession session, List<Plan> plans) {
        List<Checkpoint> moved = plans.stream()
                .filter(plan -> !plan.reached().equals(plan.stored))
                .map(Plan::reached)
                .toList();
        Edits edits = Edits.concat(plans.stream().map(Plan::edits).toList());
        return CheckpointRows.save(session, moved).compose(saved -> TableWriter.apply(session, edits));
    }

    int partition() {
        return stored.partition();
    }

    Edits edits() {
        return move == Move.FLUSH ? slice.edits() : Edits.NONE;
    }

    /** The checkpoint once the transaction has committed. */
    public Checkpoint reached() {
        long fence = slice.marker().fence();
        return switch (move) {
            case FLUSH -> new Checkpoint(partition(), stored.epoch(), slice.ends());
            case RAISE -> new Checkpoint(partition(), fence, fence);
            default -> stored;
        };
    }
}
