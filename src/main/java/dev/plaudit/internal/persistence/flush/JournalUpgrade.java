package dev.plaudit.internal.persistence.flush;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.bulk.TableWriter;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.persistence.upkeep.OldCacheSweeper;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.upgrade.OldJournal;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Drains what earlier releases left in Redis, after the tables have been migrated. Once a partition is fenced, old nodes
 * answer 503. Every step can be repeated, by any node, after a crash.
 */
public final class JournalUpgrade {
    private static final long CHANGES_PER_TRANSACTION = 10_000;

    private final RedisStore redis;
    private final Database database;
    private final RecoveryReport recoveries;

    public JournalUpgrade(RedisStore redis, Database database, NodeState node) {
        this.redis = redis;
        this.database = database;
        this.recoveries = new RecoveryReport(database, node);
    }

    public Future<Void> run() {
        return database.probe(CheckpointRows::oldFormats)
                .compose(formats -> Futures.each(
                                formats.entrySet(), each -> new OldJournal(redis, each.getValue()).fence(each.getKey()))
                        .compose(fenced -> Futures.sequentially(
                                formats.keySet(),
                                partition -> Futures.repeat(() -> database.write(session -> step(session, partition)))))
                        .compose(drained -> formats.containsValue(2) ? refuseAtOnce() : succeededFuture()));
    }

    /** Of the partitions that share a call, the idlest stays fenced. That one keeps nodes of format 2 from being ready. */
    private Future<Void> refuseAtOnce() {
        OldJournal journal = new OldJournal(redis, 2);
        return Futures.sequentially(
                redis.groups(),
                group -> Futures.each(group, journal::marker).compose(markers -> {
                    int idlest = markers.indexOf(
                            Collections.min(markers, Comparator.comparingLong(OldJournal.OldMarker::tail)));
                    return Futures.each(
                            group.stream()
                                    .filter(partition -> !partition.equals(group.get(idlest)))
                                    .toList(),
                            journal::refuseAtOnce);
                }));
    }

    /** Answers whether there is more to do. It fences again under the lock, since an old node may have healed the partition. */
    private Future<Boolean> step(SqlSession session, int partition) {
        return CheckpointRows.lock(session, List.of(partition))
                .compose(locked -> CheckpointRows.oldFormats(session).compose(formats -> {
                    Integer format = formats.get(partition);
                    if (format == null) {
                        return succeededFuture(false);
                    }
                    OldJournal journal = new OldJournal(redis, format);
                    return journal.fence(partition).compose(marker -> drain(session, locked.get(0), journal, marker));
                }));
    }

    private Future<Boolean> drain(
            SqlSession session, Checkpoint stored, OldJournal journal, OldJournal.OldMarker marker) {
        if (marker.applied() > stored.version()) {
            return failedFuture(
                    new SettingsException(
                            "MySQL is behind what Redis has already written to it. See \"Restoring MySQL\" in docs/operations.md"));
        }
        int partition = stored.partition();
        return journal.reader()
                .read(stored, marker.tail(), CHANGES_PER_TRANSACTION)
                .compose(slice -> {
                    if (!slice.isEmpty() && slice.follows() == stored.version()) {
                        return CheckpointRows.save(
                                        session, List.of(new Checkpoint(partition, stored.epoch(), slice.ends())))
                                .compose(saved -> TableWriter.apply(session, slice.edits()))
                                .map(true);
                    }
                    if (marker.tail() > stored.version()) {
                        recoveries.report(RecoveryReport.JournalState.CUT_SHORT, List.of(stored));
                    }
                    return journal.delete(partition)
                            .compose(deleted ->
                                    marker.tail() == 0 ? succeededFuture() : OldCacheSweeper.request(session))
                            .compose(requested -> CheckpointRows.finishUpgrade(
                                    session, partition, Math.max(stored.version(), marker.tail())))
                            .map(false);
                });
    }
}
