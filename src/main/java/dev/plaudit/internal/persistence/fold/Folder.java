package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.LoggedChange;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The fold's transactions. Each locks the fold's checkpoint and then sees one moment, and what it derives commits with
 * the new checkpoint. So any node may fold, and each change is folded once.
 */
public final class Folder {

    public static final int MAX_DIFFERENCES = 1000;

    private static final int CHANGES_PER_TRANSACTION = 100_000;
    private static final int CHANGES_PER_READ = 4096;

    private final Database database;
    private final TypeCatalog types;

    public Folder(Database database, TypeCatalog types) {
        this.database = database;
        this.types = types;
    }

    /** One transaction. Answers whether it reached the end of the log. */
    public Future<Boolean> fold() {
        return locked(this::foldChanges);
    }

    /** Folds, and then compares a range of resources' folded rows with their likes. A recount under way is left to end. */
    public Future<List<Answers.Difference>> verifyResources(String type, IdRange range, boolean repair) {
        return whenFolded(session -> TypeTables.load(session, type, types)
                .compose(tables -> !tables.type().isCounted()
                        ? succeededFuture(List.of())
                        : new Recount(tables, range, repair)
                                .run()
                                .compose(differences -> repair && !differences.isEmpty()
                                        ? tables.save().map(differences)
                                        : succeededFuture(differences))));
    }

    /** Compares a range of owners' counts with those of their resources. */
    public Future<List<Answers.Difference>> verifyOwners(IdRange range, boolean repair) {
        Moment midnight = CountRows.firstHour();
        return locked(session -> {
            List<Answers.Difference> differences = new ArrayList<>();
            return FoldedType.names(session)
                    .compose(names -> CountRows.read(session, true, names, range, midnight))
                    .compose(stored -> CountRows.recountOwners(session, range, midnight)
                            .map(expected -> Recount.compare(expected, stored, repair, differences)))
                    .compose(missing -> repair ? CountRows.add(session, missing) : succeededFuture())
                    .map(differences);
        });
    }

    <T> Future<T> locked(Function<SqlSession, Future<T>> work) {
        return database.usable()
                .compose(yes -> database.writeOnSnapshot(session ->
                        StateRows.lock(session, LogRows.FOLDED, "0").compose(locked -> work.apply(session))));
    }

    /** Does the work in a transaction in which the folded tables hold every change that the other tables do. */
    <T> Future<T> whenFolded(Function<SqlSession, Future<T>> work) {
        return locked(session -> foldChanges(session)
                        .compose(reachedEnd -> reachedEnd
                                ? work.apply(session).map(Optional::of)
                                : succeededFuture(Optional.<T>empty())))
                .compose(result -> result.map(Future::succeededFuture).orElseGet(() -> whenFolded(work)));
    }

    private Future<Boolean> foldChanges(SqlSession session) {
        return LogRows.bounds(session).compose(log -> {
            if (log.folded() >= log.head()) {
                return succeededFuture(true);
            }
            Map<String, TypeChanges> byType = new TreeMap<>();
            return read(session, log.folded(), log.head(), CHANGES_PER_TRANSACTION, byType)
                    .compose(reached -> Futures.sequentially(
                                    byType.entrySet(),
                                    each -> TypeTables.update(
                                            session,
                                            each.getKey(),
                                            types,
                                            tables -> apply(tables, each.getValue(), reached >= log.head())))
                            .compose(applied -> StateRows.set(session, LogRows.FOLDED, reached))
                            .map(reached >= log.head()));
        });
    }

    /** A recount that these changes call for begins at once, so that a small type is never seen in the middle of one. */
    private static Future<Void> apply(TypeTables tables, TypeChanges changes, boolean reachesEnd) {
        boolean wasCounted = tables.type().isCounted();
        return new ChangeApplier(tables, changes)
                .apply()
                .compose(applied -> wasCounted && reachesEnd ? Recount.continueFor(tables) : succeededFuture());
    }

    /** Answers with the position that it reached. */
    private static Future<Long> read(
            SqlSession session, long after, long head, int limit, Map<String, TypeChanges> byType) {
        return LoggedChange.read(session, after, CHANGES_PER_READ).compose(changes -> {
            changes.forEach(change -> byType.computeIfAbsent(change.resource().type(), type -> new TypeChanges())
                    .add(change));
            if (changes.size() < CHANGES_PER_READ) {
                return succeededFuture(head);
            }
            long reached = changes.get(changes.size() - 1).position();
            return limit <= changes.size()
                    ? succeededFuture(reached)
                    : read(session, reached, head, limit - changes.size(), byType);
        });
    }
}
