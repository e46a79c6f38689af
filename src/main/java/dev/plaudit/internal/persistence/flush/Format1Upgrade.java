package dev.plaudit.internal.persistence.flush;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.bulk.TableWriter;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Format1Journal;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import java.util.List;

/**
 * Drains what the first release left in Redis, after the tables have been migrated. Old nodes can no longer flush or load,
 * and once a partition is fenced they answer 503. Every step can be repeated, by any node, after a crash.
 */
public final class Format1Upgrade {
    private static final long CHANGES_PER_TRANSACTION = 10_000;

    private final Format1Journal journal;
    private final Database database;
    private final RecoveryReport recoveries;

    public Format1Upgrade(RedisStore redis, Database database, NodeState node) {
        this.recoveries = new RecoveryReport(database, node);
        this.journal = new Format1Journal(redis);
        this.database = database;
    }

    public Future<Void> run() {
        return database.probe(CheckpointRows::ofFormat1)
                .compose(partitions -> Futures.each(partitions, journal::fence).map(partitions))
                .compose(partitions -> Futures.sequentially(
                        partitions,
                        partition -> Futures.repeat(() -> database.write(session -> step(session, partition)))));
    }

    /** Answers whether there is more to do. */
    private Future<Boolean> step(SqlSession session, int partition) {
        return CheckpointRows.lockIfFormat1(session, partition)
                .compose(locked -> locked.isEmpty()
                        ? succeededFuture(false)
                        : journal.fence(partition).compose(marker -> drain(session, locked.get(), marker)));
    }

    private Future<Boolean> drain(SqlSession session, Checkpoint stored, Format1Journal.Format1Marker marker) {
        if (marker.applied() > stored.version()) {
            return failedFuture(
                    new SettingsException("MySQL is behind what Redis has already written to it. See \"Restoring"
                            + " MySQL\" in docs/operations.md"));
        }
        int partition = stored.partition();
        return journal.read(stored, CHANGES_PER_TRANSACTION).compose(slice -> {
            if (!slice.isEmpty() && slice.follows() == stored.version()) {
                return CheckpointRows.save(session, List.of(new Checkpoint(partition, stored.epoch(), slice.ends())))
                        .compose(saved -> TableWriter.apply(session, slice.edits()))
                        .map(true);
            }
            if (marker.tail() > stored.version()) {
                recoveries.report(RecoveryReport.JournalState.CUT_SHORT, List.of(partition));
            }
            return journal.delete(partition)
                    .compose(deleted ->
                            CheckpointRows.finishUpgrade(session, partition, Math.max(stored.version(), marker.tail())))
                    .map(false);
        });
    }
}
