package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.RankingRows;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Writes one type's changes to its counts, its owners' counts, its rankings and its top lists. */
final class ChangeApplier {

    private static final int IDS_PER_READ = 512;

    private final TypeTables tables;
    private final SqlSession session;
    private final TypeChanges changes;
    private final Map<CountKey, Counts> ownerGains = new LinkedHashMap<>();

    ChangeApplier(TypeTables tables, TypeChanges changes) {
        this.tables = tables;
        this.session = tables.session;
        this.changes = changes;
    }

    Future<Void> apply() {
        tables.checkPlain(changes.gains, List.of());
        if (changes.incomplete) {
            tables.change(type -> type.notPlain().withRecountedTo(""));
        }
        changes.gains.forEach((key, counts) -> key.credit(changes.owner(key.id()), counts, ownerGains));
        // Owners change first, so that what moves is what the old owner was credited with.
        return inChunks(List.copyOf(changes.withNewAttributes), this::regroup)
                .compose(regrouped -> CountRows.add(session, changes.gains))
                .compose(counted -> CountRows.add(session, ownerGains))
                .compose(credited -> inChunks(mayBeRanked(), this::rerank))
                .compose(ranked -> new TopListUpdater(tables).offerChanged(changes.last.values()));
    }

    private Future<Void> regroup(List<String> ids) {
        return RankingRows.read(session, tables.name, Ids.of(ids))
                .compose(before -> moveCounts(ids, RankingRows.owners(before)))
                .compose(moved -> members(ids))
                .compose(members -> RankingRows.replace(session, tables.name, ids, members));
    }

    private Future<?> moveCounts(List<String> ids, Map<String, String> oldOwners) {
        List<String> moved = ids.stream()
                .filter(id -> !Objects.equals(oldOwners.get(id), changes.owner(id)))
                .toList();
        return moved.isEmpty()
                ? succeededFuture()
                : CountRows.read(session, false, List.of(tables.name), Ids.of(moved), CountRows.firstHour())
                        .onSuccess(rows -> rows.forEach((key, counts) -> {
                            key.credit(oldOwners.get(key.id()), counts.times(-1), ownerGains);
                            key.credit(changes.owner(key.id()), counts, ownerGains);
                        }));
    }

    /** The log names a resource's owner but not its parent, which no resource of a plain type has. */
    private List<String> mayBeRanked() {
        return changes.last.keySet().stream()
                .filter(id -> !changes.withNewAttributes.contains(id)
                        && (!tables.type().plain() || changes.owner(id) != null))
                .sorted()
                .toList();
    }

    private Future<Void> rerank(List<String> ids) {
        return members(ids).compose(members -> RankingRows.update(session, tables.name, members, changes.likedAt));
    }

    /** A tally may be newer than these changes. The fold that reaches its change then writes the rows again. */
    private Future<List<RankingRows.Member>> members(List<String> ids) {
        return TallyRows.read(session, tables.name, Ids.of(ids)).map(tallies -> {
            tables.checkPlain(Map.of(), tallies.values());
            return ids.stream()
                    .flatMap(
                            id -> RankingRows.members(
                                    tables.type(), id, changes.owner(id), tallies.getOrDefault(id, Tally.NONE))
                                    .stream())
                    .toList();
        });
    }

    private static Future<Void> inChunks(List<String> ids, Function<List<String>, Future<?>> work) {
        return Futures.sequentially(Futures.chunks(ids, IDS_PER_READ), work);
    }
}
