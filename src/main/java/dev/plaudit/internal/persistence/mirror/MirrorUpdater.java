package dev.plaudit.internal.persistence.mirror;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.runtime.status.Outage;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;

/**
 * Keeps one type's counts in the application's table by following the log. Where the log may not tell everything, it
 * also compares every row, a stretch with each step.
 */
public final class MirrorUpdater {
    private static final int CHANGES_PER_STEP = 2000;

    private final Database database;
    private final MirroredType mirrored;
    private final Outage outage;

    /** The start of the last step that left the table up to date, or else of this node. */
    private volatile long caughtUpNanos = System.nanoTime();

    public MirrorUpdater(Database database, MirroredType mirrored, Metrics metrics) {
        this.database = database;
        this.mirrored = mirrored;
        this.outage = Outage.unlessBusy("The mirror of " + mirrored.type() + " in table "
                + mirrored.table().table());
        metrics.gauge(
                "plaudit.mirror.lag.seconds",
                "Time since a mirror last had every count that MySQL has",
                () -> (System.nanoTime() - caughtUpNanos) / 1e9,
                "type",
                mirrored.type());
    }

    /** Answers whether it is still behind. */
    public Future<Boolean> step() {
        long beganNanos = System.nanoTime();
        return database.usable()
                .compose(yes -> database.write(
                                session -> MirrorTable.open(session, mirrored).compose(table -> step(session, table)))
                        .andThen(outage::record))
                .onSuccess(behind -> caughtUpNanos = behind ? caughtUpNanos : beganNanos);
    }

    private Future<Boolean> step(SqlSession session, MirrorTable table) {
        return MirrorPosition.lock(session, mirrored.type())
                .compose(stored -> LogRows.bounds(session)
                        .compose(log -> start(session, stored, log)
                                .compose(from -> followLog(session, table, from, log.head()))
                                .compose(followed -> compareRows(table, followed))
                                .compose(reached -> MirrorPosition.row(mirrored.type())
                                        .save(session, stored, reached)
                                        .map(!reached.equals(stored)
                                                && (reached.copied() != null || reached.position() < log.head())))));
    }

    /** A restore of MySQL and a repair both change counts without a log entry, and both raise an epoch. */
    private Future<MirrorPosition> start(SqlSession session, MirrorPosition stored, LogRows.Bounds log) {
        return CheckpointRows.all(session).map(checkpoints -> {
            String target = mirrored.fingerprint() + " "
                    + checkpoints.stream().mapToLong(Checkpoint::epoch).sum();
            if (stored.target().isEmpty() || stored.position() < log.purged() || stored.position() > log.head()) {
                return new MirrorPosition(target, log.head(), "");
            }
            return stored.target().equals(target) ? stored : new MirrorPosition(target, stored.position(), "");
        });
    }

    private Future<MirrorPosition> followLog(SqlSession session, MirrorTable table, MirrorPosition from, long head) {
        return LogRows.endOfStretch(session, from.position(), head, CHANGES_PER_STEP)
                .compose(end -> LogRows.changed(session, from.position(), end, mirrored.type())
                        .compose(changed ->
                                table.copy(changed.stream().map(Resource::id).toList()))
                        .map(new MirrorPosition(from.target(), end, from.copied())));
    }

    private static Future<MirrorPosition> compareRows(MirrorTable table, MirrorPosition from) {
        return from.copied() == null
                ? succeededFuture(from)
                : table.compare(from.copied())
                        .compose(stretch -> table.copy(stretch.mismatches().stream()
                                        .map(MirrorTable.Mismatch::id)
                                        .toList())
                                .map(new MirrorPosition(from.target(), from.position(), stretch.next())));
    }
}
