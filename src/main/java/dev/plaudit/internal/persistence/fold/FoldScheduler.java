package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.audit.TotalAudit;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.fold.TopList;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Decides when this node folds, and does the slower work a slice at a time in between: recounts and scans. */
public final class FoldScheduler {

    /** How often {@link #step} should run. */
    public static final Duration TICK = Duration.ofMillis(500);

    /** The longer between folds, the more likes share a row. With the flush and a reader's copy, it stays under 10 s. */
    private static final Duration INTERVAL = Duration.ofMillis(4500);

    /** How long no node may have wanted a type's stored scoring before another replaces it. */
    private static final Duration DISPUTE = Duration.ofSeconds(3);

    private final Database database;
    private final Folder folder;
    private final TypeCatalog types;

    private long lastFolded = -1;
    private Deadline nextFold = Deadline.after(Duration.ZERO);
    private boolean awaited;

    public FoldScheduler(Database database, TypeCatalog types) {
        this.database = database;
        this.folder = new Folder(database, types);
        this.types = types;
    }

    /** A request is waiting, so the next step folds whenever the last fold was. */
    public void hurry() {
        awaited = true;
    }

    /** Answers whether there is more to do at once. */
    public Future<Boolean> step() {
        return foldIfDue()
                .compose(behind -> database.read(session -> FoldedType.named(session, null, types))
                        .compose(all -> Futures.sequentially(
                                        all.stream().filter(this::needsSettling).toList(), this::settleScoring)
                                .compose(settled -> maintainOne(all)))
                        .compose(maintained -> fillTotals().map(filled -> behind || maintained || filled)));
    }

    /** Any node's fold puts off the next, so more nodes do not mean more folds. Answers whether it is still behind. */
    private Future<Boolean> foldIfDue() {
        boolean hurried = awaited;
        awaited = false;
        return database.read(LogRows::bounds).compose(log -> {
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

    private boolean needsSettling(FoldedType type) {
        return !settled(type).equals(type);
    }

    private Future<?> settleScoring(FoldedType seen) {
        return folder.locked(session -> TypeTables.update(session, seen.name(), types, tables -> {
            Scoring before = tables.type().scoring();
            tables.change(this::settled);
            if (!before.equals(tables.type().scoring())) {
                tables.lists().forEach(TopList::rescan);
            }
            return succeededFuture();
        }));
    }

    /**
     * A node whose settings differ from the stored scoring disputes it, and any node that agrees ends the dispute. So during
     * a rollout the old scoring stands until its last node has gone, and a rollout that is given up leaves nothing behind.
     */
    private FoldedType settled(FoldedType type) {
        Scoring wanted = Scoring.of(types.of(type.name()));
        Moment disputedAt = type.disputedAt();
        if (wanted.equals(type.scoring())) {
            return type.withDisputedAt(null);
        }
        if (disputedAt == null) {
            return type.withDisputedAt(Moment.now());
        }
        return disputedAt.plus(DISPUTE).micros() < Moment.now().micros() ? type.rescored(wanted) : type;
    }

    /** One slice for the type that has waited longest. Answers whether any was due. */
    private Future<Boolean> maintainOne(List<FoldedType> all) {
        return all.stream()
                .filter(type -> type.dueAt().micros() <= Moment.now().micros())
                .min(Comparator.comparingLong(type -> type.dueAt().micros()))
                .map(type -> type.isCounted()
                        ? folder.locked(session -> maintain(session, type.name(), false))
                        : folder.whenFolded(session -> maintain(session, type.name(), true)))
                .orElse(succeededFuture(false));
    }

    /** The lists of all time need no counts, so they go first. Those of the windows wait for a recount to end. */
    private Future<Boolean> maintain(SqlSession session, String name, boolean isFolded) {
        return TypeTables.update(session, name, types, tables -> {
            tables.change(type -> type.withDueAt(Moment.now()));
            TopListUpdater lists = new TopListUpdater(tables);
            return lists.scan(true)
                    .compose(scanned -> {
                        if (scanned) {
                            return succeededFuture();
                        }
                        if (tables.type().isCounted()) {
                            return lists.scan(false).mapEmpty();
                        }
                        return isFolded ? Recount.continueFor(tables) : succeededFuture();
                    })
                    .map(true);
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
                        : folder.locked(session -> StateRows.get(session, TotalRows.FILLED_TO)
                                        .compose(after ->
                                                after.isEmpty() ? succeededFuture() : fillTotals(session, after.get())))
                                .map(true));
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
