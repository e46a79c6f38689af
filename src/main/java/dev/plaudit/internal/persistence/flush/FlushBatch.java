package dev.plaudit.internal.persistence.flush;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.bulk.TableWriter;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.JournalReader;
import dev.plaudit.internal.redis.journal.JournalSlice;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.Edits;
import io.vertx.core.Future;
import java.util.List;

/** One partition's part in a flush transaction. */
public record FlushBatch(Checkpoint stored, Marker marker, JournalSlice slice, RecoveryStep step) {
    /** The journal is read after the lock is held, so no other node can have flushed it meanwhile. */
    public static Future<FlushBatch> read(Journal journal, JournalReader reader, Checkpoint locked, long changes) {
        return journal.marker(locked.partition())
                .compose(marker -> reader.read(locked, marker.tail(), changes)
                        .map(slice -> new FlushBatch(locked, marker, slice, RecoveryStep.next(locked, marker, slice))));
    }

    /** The changes and the checkpoints commit together, which is all that makes a flush exactly-once. */
    public static Future<LogTail.Appended> write(SqlSession session, List<FlushBatch> batches) {
        List<Checkpoint> moved = batches.stream()
                .filter(batch -> !batch.reached().equals(batch.stored))
                .map(FlushBatch::reached)
                .toList();
        Edits edits = Edits.concat(batches.stream().map(FlushBatch::edits).toList());
        return CheckpointRows.save(session, moved).compose(saved -> TableWriter.apply(session, edits));
    }

    int partition() {
        return stored.partition();
    }

    Edits edits() {
        return step == RecoveryStep.FLUSH ? slice.edits() : Edits.NONE;
    }

    /** The checkpoint once the transaction has committed. */
    public Checkpoint reached() {
        long fence = marker.fence();
        return switch (step) {
            case FLUSH -> new Checkpoint(partition(), stored.epoch(), slice.ends());
            case STORE_EPOCH -> new Checkpoint(partition(), fence, fence);
            default -> stored;
        };
    }
}
