package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.ranking.TopList;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The fold's slower work for each type: following its settings, building what requests ask for, scans and recounts. */
final class TypeUpkeep {
    /** How long no node may have wanted a type's stored scoring before another replaces it. */
    private static final Duration DISPUTE = Duration.ofSeconds(3);

    /** How long a scan is left to another node that turns out to be at it. */
    private static final Duration SCAN_PAUSE = Duration.ofSeconds(3);

    private final Database database;
    private final Folder folder;
    private final TypeCatalog types;
    private final Set<Map.Entry<String, OnDemand>> asked = new HashSet<>();
    private Deadline nextScan = Deadline.after(Duration.ZERO);

    TypeUpkeep(Database database, Folder folder, TypeCatalog types) {
        this.database = database;
        this.folder = folder;
        this.types = types;
    }

    void ask(String type, OnDemand part) {
        asked.add(Map.entry(type, part));
    }

    /**
     * Answers whether there may be more to do at once.
     *
     * @param hasTotals false while an upgrade fills in the owners' totals, which their top lists wait for
     */
    Future<Boolean> step(boolean hasTotals) {
        List<Map.Entry<String, OnDemand>> toBuild = asked.stream()
                .filter(each -> hasTotals || each.getValue() != OnDemand.OWNER_LISTS)
                .toList();
        toBuild.forEach(asked::remove);
        return Futures.sequentially(
                        toBuild,
                        each -> change(each.getKey(), tables -> tables.type().withAsked(each.getValue())))
                .compose(built -> database.read(session -> FoldedType.named(session, null, types)
                        .compose(all -> MySqlClock.now(session).map(now -> Map.entry(all, now)))))
                .compose(seen -> step(seen.getKey(), seen.getValue()));
    }

    /** One slice for the type that has waited longest. */
    private Future<Boolean> step(List<FoldedType> all, Moment now) {
        List<FoldedType> unsettled =
                all.stream().filter(type -> !settled(type, now).equals(type)).toList();
        return Futures.sequentially(
                        unsettled, type -> change(type.name(), tables -> settled(tables.type(), tables.now)))
                .compose(settled -> all.stream()
                        .filter(type -> TypeTables.isDue(type, now))
                        .min(Comparator.comparingLong(type -> type.dueAt().micros()))
                        .map(this::maintain)
                        .orElse(succeededFuture(false)));
    }

    /** A recount that the change calls for begins at once, so that a small type is never seen in the middle of one. */
    private Future<?> change(String name, Function<TypeTables, FoldedType> change) {
        return folder.whenFolded(fold -> TypeTables.update(fold, name, tables -> {
            FoldedType before = tables.type();
            FoldedType after = change.apply(tables);
            tables.change(type -> after);
            if (!before.scoring().weighsAs(after.scoring())) {
                tables.lists().forEach(TopList::rescan);
            }
            return before.recount() == null ? Recount.continueFor(tables).map(true) : succeededFuture(true);
        }));
    }

    /**
     * A node whose settings differ from the stored scoring disputes it, and any node that agrees ends the dispute. So during a
     * rollout the old scoring stands until its last node has gone, and a rollout that is given up leaves nothing behind.
     */
    private FoldedType settled(FoldedType type, Moment now) {
        Scoring wanted = Scoring.of(types.of(type.name()));
        Moment disputedAt = type.disputedAt();
        if (wanted.equals(type.scoring())) {
            return type.withDisputedAt(null);
        }
        if (disputedAt == null || disputedAt.micros() > now.micros()) {
            return type.withDisputedAt(now);
        }
        return disputedAt.plus(DISPUTE).micros() < now.micros() ? type.rescored(wanted) : type;
    }

    /** A slice of a scan, and one of a recount. Saving the type also renews its lists, and sends it to the back of the queue. */
    private Future<Boolean> maintain(FoldedType seen) {
        boolean mayScan = nextScan.hasPassed();
        boolean recounts = seen.recount() != null;
        Future<Optional<TopListScan>> read = !mayScan
                ? succeededFuture(Optional.empty())
                : database.snapshot(session -> FoldSession.of(session, types)
                        .compose(fold -> TypeTables.load(fold, seen.name()))
                        .compose(TopListScan::read));
        return read.compose(scan -> {
            Function<FoldSession, Future<Boolean>> slice = fold -> TypeTables.update(fold, seen.name(), tables -> {
                tables.change(type -> type.withDueAt(tables.now));
                return apply(scan, tables)
                        .compose(scanned -> recounts ? Recount.continueFor(tables) : succeededFuture())
                        .map(mayScan || recounts);
            });
            return recounts ? folder.whenFolded(slice) : folder.locked(slice);
        });
    }

    private Future<?> apply(Optional<TopListScan> scan, TypeTables tables) {
        return scan.isEmpty()
                ? succeededFuture()
                : scan.get().applyTo(tables).onSuccess(applied -> {
                    if (!applied) {
                        nextScan = Deadline.after(SCAN_PAUSE);
                    }
                });
    }
}
