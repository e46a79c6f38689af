package dev.plaudit.internal.persistence.verify;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.audit.Finding;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.persistence.flush.Plan;
import dev.plaudit.internal.persistence.mirror.MirrorUpdater;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/**
 * Mends MySQL while nothing can change it: in one transaction it locks and fences every partition, drains the journals,
 * mends, and raises the epochs. That voids the cache, whose entries may have been loaded from the damage.
 */
public final class Repairs {
    private static final long CHANGES_PER_READ = 5000;

    private final Journal journal;
    private final Database database;
    private final Settings settings;

    public Repairs(Journal journal, Database database, Settings settings) {
        this.journal = journal;
        this.database = database;
        this.settings = settings;
    }

    /** @param audit runs after the drain, since an earlier one would be out of date */
    Future<Void> mend(Function<SqlSession, Future<List<Finding>>> audit) {
        return database.write(session -> CheckpointRows.lock(session, settings.allPartitions())
                        .compose(locked -> Futures.sequentially(locked, checkpoint -> close(session, checkpoint)))
                        .compose(closed -> audit.apply(session))
                        .compose(findings -> Futures.sequentially(
                                findings, finding -> finding.mend().apply(session)))
                        .compose(mended -> Futures.sequentially(
                                settings.types().declared().keySet(),
                                type -> StateRows.delete(session, MirrorUpdater.stateName(type))))
                        .compose(restarted -> CheckpointRows.all(session)))
                .compose(raised -> Futures.each(raised, journal::open))
                .mapEmpty();
    }

    private Future<Void> close(SqlSession session, Checkpoint checkpoint) {
        return journal.fence(checkpoint).compose(fenced -> drain(session, checkpoint));
    }

    private Future<Void> drain(SqlSession session, Checkpoint from) {
        return Plan.read(journal, from, CHANGES_PER_READ).compose(plan -> switch (plan.move()) {
            case FLUSH -> Plan.write(session, List.of(plan)).compose(written -> drain(session, plan.reached()));
            case RAISE -> Plan.write(session, List.of(plan));
            default -> failedFuture(Marker.recovering());
        });
    }
}
