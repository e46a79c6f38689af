package dev.plaudit.persistence;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.model.Checkpoint;
import dev.plaudit.mysql.CheckpointRows;
import dev.plaudit.mysql.Database;
import dev.plaudit.mysql.Finding;
import dev.plaudit.mysql.Session;
import dev.plaudit.mysql.StateRows;
import dev.plaudit.redis.Journal;
import dev.plaudit.redis.Marker;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/**
 * Mends MySQL while nothing can change it: in one transaction it locks and fences every partition, drains the journals,
 * mends, and raises the epochs. That voids the cache, whose entries may have been loaded from the damage.
 */
final class Repairs {
    private static final long CHANGES_PER_READ = 5000;

    private final Journal journal;
    private final Database database;
    private final Settings settings;

    Repairs(Journal journal, Database database, Settings settings) {
        this.journal = journal;
        this.database = database;
        this.settings = settings;
    }

    /** @param audit runs after the drain, since an earlier one would be out of date */
    Future<Void> mend(Function<Session, Future<List<Finding>>> audit) {
        return database.write(session -> CheckpointRows.lock(session, settings.allPartitions())
                        .compose(locked -> Futures.inTurn(locked, checkpoint -> close(session, checkpoint)))
                        .compose(closed -> audit.apply(session))
                        .compose(findings -> Futures.inTurn(
                                findings, finding -> finding.mend().apply(session)))
                        .compose(mended -> Futures.inTurn(
                                settings.types().declared().keySet(),
                                type -> StateRows.delete(session, Mirror.stateName(type))))
                        .compose(restarted -> CheckpointRows.all(session)))
                .compose(raised -> Futures.each(raised, journal::open))
                .mapEmpty();
    }

    private Future<Void> close(Session session, Checkpoint checkpoint) {
        return journal.fence(checkpoint).compose(fenced -> drain(session, checkpoint));
    }

    private Future<Void> drain(Session session, Checkpoint from) {
        return Plan.read(journal, from, CHANGES_PER_READ).compose(plan -> switch (plan.move()) {
            case FLUSH -> Plan.write(session, List.of(plan)).compose(written -> drain(session, plan.reached()));
            case RAISE -> Plan.write(session, List.of(plan));
            default -> failedFuture(Marker.recovering());
        });
    }
}
