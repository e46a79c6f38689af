package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldLock;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.mysql.log.LoggedChange;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Answers;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The fold's transactions. Each holds the fold's lock and sees one moment since it took that, and what it derives commits with
 * the new checkpoint. So any node may fold, and each change is folded once.
 */
public final class Folder {
    public static final int MAX_DIFFERENCES = 1000;
    private static final int CHANGES_PER_TRANSACTION = 100_000;

    private final Database database;
    private final TypeCatalog types;
    private final LogTail tail;

    public Folder(Database database, TypeCatalog types, LogTail tail) {
        this.database = database;
        this.types = types;
        this.tail = tail;
    }

    /** One transaction. Answers whether it reached the end of the log. */
    public Future<Boolean> fold() {
        return locked(this::foldChanges);
    }

    /** Folds, and then compares a range of resources' folded rows with their likes. */
    public Future<List<Answers.Difference>> verifyResources(String type, IdRange range, boolean repair) {
        return whenFolded(
                fold -> verify(fold, type, repair, tables -> new Recount(tables, range, repair).ofResources()));
    }

    /** Folds, and then compares a range of owners' folded rows with those of their resources. */
    public Future<List<Answers.Difference>> verifyOwners(IdRange range, boolean repair) {
        return whenFolded(fold -> {
            List<Answers.Difference> differences = new ArrayList<>();
            return FoldedType.names(fold.session())
                    .compose(names -> Futures.sequentially(
                            names,
                            type -> verify(fold, type, repair, tables -> new Recount(tables, range, repair).ofOwners())
                                    .onSuccess(differences::addAll)))
                    .map(differences);
        });
    }

    <T> Future<T> locked(Function<FoldSession, Future<T>> work) {
        return untilDone(fold -> work.apply(fold).map(Optional::of));
    }

    /** Does the work in a transaction in which the folded tables hold every change that the other tables do. */
    <T> Future<T> whenFolded(Function<FoldSession, Future<T>> work) {
        return untilDone(fold -> foldChanges(fold)
                .compose(reachedEnd ->
                        reachedEnd ? work.apply(fold).map(Optional::of) : succeededFuture(Optional.empty())));
    }

    /** Takes the lock in a transaction that has begun, and does the work unless that transaction's snapshot is too old. */
    <T> Future<Optional<T>> attempt(SqlSession session, Function<FoldSession, Future<Optional<T>>> work) {
        return FoldLock.take(session)
                .compose(isCurrent ->
                        isCurrent ? FoldSession.of(session, types).compose(work) : succeededFuture(Optional.empty()));
    }

    /** Answers whether it reached the end of the log. */
    Future<Boolean> foldChanges(FoldSession fold) {
        return LogRows.bounds(fold.session()).compose(log -> {
            if (log.folded() >= log.head()) {
                return succeededFuture(true);
            }
            Map<String, ChangeApplier> byType = new LinkedHashMap<>();
            return gather(fold, log.folded(), log.head(), CHANGES_PER_TRANSACTION, byType)
                    .compose(reached -> Futures.sequentially(
                                    byType.values(), changes -> changes.apply(reached >= log.head()))
                            .compose(applied -> StateRows.set(fold.session(), LogRows.FOLDED, reached))
                            .map(reached >= log.head()));
        });
    }

    /** @param work answers with nothing to be run again, in a new transaction */
    private <T> Future<T> untilDone(Function<FoldSession, Future<Optional<T>>> work) {
        return database.usable()
                .compose(yes -> database.writeOnSnapshot(session -> attempt(session, work)))
                .compose(result -> result.map(Future::succeededFuture).orElseGet(() -> untilDone(work)));
    }

    /** Answers with the position that it reached. */
    private Future<Long> gather(FoldSession fold, long after, long head, int limit, Map<String, ChangeApplier> byType) {
        return tail.read(fold.session(), after, head).compose(read -> {
            List<String> newTypes = read.changes().stream()
                    .map(LoggedChange::type)
                    .filter(type -> !byType.containsKey(type))
                    .distinct()
                    .toList();
            return Futures.sequentially(
                            newTypes,
                            type -> TypeTables.load(fold, type)
                                    .onSuccess(tables -> byType.put(type, new ChangeApplier(tables))))
                    .compose(loaded -> {
                        read.changes()
                                .forEach(change -> requireNonNull(byType.get(change.type()))
                                        .add(change));
                        int left = limit - read.changes().size();
                        return read.reached() >= head || left <= 0
                                ? succeededFuture(read.reached())
                                : gather(fold, read.reached(), head, left, byType);
                    });
        });
    }

    /** A recount under way is left to end. */
    private static Future<List<Answers.Difference>> verify(
            FoldSession fold,
            String type,
            boolean repair,
            Function<TypeTables, Future<List<Answers.Difference>>> recount) {
        return TypeTables.load(fold, type)
                .compose(tables -> tables.type().recount() != null
                        ? succeededFuture(List.of())
                        : recount.apply(tables)
                                .compose(differences -> repair && !differences.isEmpty()
                                        ? tables.save().map(differences)
                                        : succeededFuture(differences)));
    }
}
