package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.audit.TotalAudit;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.query.OnDemand;
import io.vertx.core.Future;
import java.time.Duration;

/** Decides when this node folds, and has the slower work done a slice at a time in between. */
public final class FoldScheduler {
    /** How often {@link #step} should run. */
    public static final Duration TICK = Duration.ofMillis(500);

    /** The longer between folds, the more likes share a row. With the flush and a reader's copy, it stays under 10 s. */
    private static final Duration INTERVAL = Duration.ofMillis(4500);

    private final Database database;
    private final LogTail tail;
    private final Folder folder;
    private final TypeUpkeep upkeep;
    private long lastFolded = -1;
    private Deadline nextFold = Deadline.after(Duration.ZERO);
    private boolean awaited;

    public FoldScheduler(Database database, TypeCatalog types, LogTail tail) {
        this.database = database;
        this.tail = tail;
        this.folder = new Folder(database, types, tail);
        this.upkeep = new TypeUpkeep(database, folder, types);
    }

    /** A request is waiting, so the next step folds whenever the last fold was. */
    public void hurry() {
        awaited = true;
    }

    /** A request has found that a type lacks this. */
    public void build(String type, OnDemand part) {
        upkeep.ask(type, part);
    }

    /** Answers whether there is more to do at once. */
    public Future<Boolean> step() {
        return foldIfDue()
                .compose(behind ->
                        fillTotals().compose(filling -> upkeep.step(!filling).map(more -> behind || filling || more)));
    }

    /** Any node's fold puts off the next, so more nodes do not mean more folds. Answers whether it is still behind. */
    private Future<Boolean> foldIfDue() {
        boolean hurried = awaited;
        awaited = false;
        return database.read(LogRows::bounds).compose(log -> {
            tail.forgetUpTo(log.folded());
            if (lastFolded >= 0 && log.folded() != lastFolded) {
                nextFold = Deadline.after(INTERVAL);
            }
            lastFolded = log.folded();
            if (log.folded() >= log.head() || !(hurried || nextFold.hasPassed())) {
                return succeededFuture(false);
            }
            return folder.fold().map(reachedEnd -> {
                awaited |= !reachedEnd;
                return !reachedEnd;
            });
        });
    }

    /**
     * After an upgrade, fills in a range of owners' totals. A flush adds the same to a total as to its resources, so the
     * difference that one moment shows may be added at any later one. Answers whether there were any to fill.
     */
    private Future<Boolean> fillTotals() {
        return database.read(session -> StateRows.get(session, TotalRows.FILLED_TO))
                .compose(seen -> seen.isEmpty()
                        ? succeededFuture(false)
                        : folder.locked(fold -> StateRows.get(fold.session(), TotalRows.FILLED_TO)
                                .compose(after -> after.isEmpty()
                                        ? succeededFuture(false)
                                        : fillTotals(fold.session(), after.get())
                                                .map(true))));
    }

    private static Future<Void> fillTotals(SqlSession session, String after) {
        return TotalAudit.next(session, after).compose(audit -> {
            String upTo = audit.range().upTo();
            return audit.fill(session)
                    .compose(filled -> upTo == null
                            ? StateRows.delete(session, TotalRows.FILLED_TO)
                            : StateRows.set(session, TotalRows.FILLED_TO, upTo));
        });
    }
}
