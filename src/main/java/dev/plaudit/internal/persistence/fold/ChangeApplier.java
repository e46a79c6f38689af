package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.Figures;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.mysql.log.LoggedChange;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Gathers one type's changes, and writes them to its counts, its rankings and its top lists, a few hundred resources at a time. */
final class ChangeApplier {
    private static final int RESOURCES_AT_ONCE = 512;

    private final TypeTables tables;
    private final RankingUpdater rankings;
    private final TopListUpdater topLists;

    /** In the order of the log, in which an import's ids are nearly sorted. Nothing here needs them sorted. */
    private final Map<String, ResourceChanges> resources = new LinkedHashMap<>();

    /** Whether the log left out what some change replaced. */
    private boolean incomplete;

    ChangeApplier(TypeTables tables) {
        this.tables = tables;
        this.rankings = new RankingUpdater(tables, true);
        this.topLists = new TopListUpdater(tables, false);
    }

    void add(LoggedChange change) {
        resources
                .computeIfAbsent(change.id(), ResourceChanges::new)
                .add(change, tables.type().scoring());
        incomplete |= change.before() == null;
        if (change.owner() != null) {
            rankings.ownerChanged(change.owner());
        }
    }

    /**
     * A recount that the changes call for begins at once, so that a small type is never seen in the middle of one.
     *
     * @param reachesHead if not, {@code resources} may be newer than the changes, and they do not tell which rows are out of date
     */
    Future<Void> apply(boolean reachesHead) {
        boolean wasRecounting = tables.type().recount() != null;
        if (incomplete) {
            tables.change(type -> type.notPlain().withStale(FoldedType.Stale.COUNTS));
        }
        return Futures.sequentially(
                        Futures.chunks(List.copyOf(resources.values()), RESOURCES_AT_ONCE),
                        some -> apply(some, reachesHead))
                .compose(applied -> topLists.finish())
                .compose(offered -> rankings.finish())
                .compose(credited -> reachesHead && !wasRecounting ? Recount.continueFor(tables) : succeededFuture())
                .compose(recounted -> tables.save());
    }

    private Future<?> apply(List<ResourceChanges> some, boolean reachesHead) {
        Map<CountKey, Counts> gains = new LinkedHashMap<>();
        some.forEach(resource -> gains.putAll(resource.gains));
        tables.checkPlain(gains, List.of());
        Predicate<ResourceChanges> mayBeRanked = resource -> !reachesHead
                || resource.hasOwner
                || resource.hasNewAttributes
                || tables.type().ranksEveryResource();
        // The log names no parent and no score, and a plain type has neither.
        List<String> toRead = some.stream()
                .filter(mayBeRanked.or(resource -> !tables.type().plain()))
                .map(resource -> resource.id)
                .toList();
        return CountRows.add(tables.session, gains, tables.now)
                .compose(counted -> toRead.isEmpty()
                        ? succeededFuture(Map.<String, Tally>of())
                        : TallyRows.read(tables.session, tables.name, Ids.of(toRead)))
                .compose(tallies -> {
                    tables.checkPlain(Map.of(), tallies.values());
                    Map<String, Tally> ranked = new LinkedHashMap<>();
                    for (ResourceChanges resource : some) {
                        Tally tally = tallies.get(resource.id);
                        topLists.consider(
                                resource.id,
                                tally == null
                                        ? Figures.ofPlainLikes(resource.count)
                                        : Figures.of(tally, tables.type().scoring()));
                        if (tally != null
                                && (mayBeRanked.test(resource)
                                        || tally.attributes().parent() != null)) {
                            ranked.put(resource.id, tally);
                        }
                    }
                    return rerank(ranked, gains);
                })
                .compose(reranked -> topLists.offerIfMany());
    }

    private Future<?> rerank(Map<String, Tally> tallies, Map<CountKey, Counts> gains) {
        return tallies.isEmpty()
                ? succeededFuture()
                : rankings.update(
                        Ids.of(List.copyOf(tallies.keySet())),
                        tallies,
                        gains,
                        stored -> requireNonNull(resources.get(stored.id())).newestLike(stored.likedAt()));
    }
}
