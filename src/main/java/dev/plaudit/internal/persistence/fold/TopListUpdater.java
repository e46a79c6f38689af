package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.fold.FigureRows;
import dev.plaudit.internal.mysql.fold.Figures;
import dev.plaudit.internal.mysql.ranking.TopList;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Offers resources, or owners, to top lists. No window holds more of a resource's likes than it has in all, so for most of them
 * that settles it, and their hours are not read.
 */
final class TopListUpdater {
    private static final int IDS_PER_READ = 512;

    private final FigureRows figures;
    private final List<TopList> lists;
    private final Set<Moment> windows;
    private final List<String> candidates = new ArrayList<>();
    private final Set<String> misplaced = new LinkedHashSet<>();

    /** For all of a type's lists of resources, or of owners. */
    TopListUpdater(TypeTables tables, boolean ofOwners) {
        this(
                tables.figures(ofOwners),
                tables.lists().stream()
                        .filter(list -> list.key().ofOwners() == ofOwners)
                        .toList());
    }

    TopListUpdater(FigureRows figures, List<TopList> lists) {
        this.figures = figures;
        this.lists = lists;
        this.windows = lists.stream()
                .map(TopList::key)
                .filter(key -> !key.isAllTime())
                .map(TopList.ListKey::since)
                .collect(Collectors.toSet());
    }

    /** Notes a resource for the next offer, if it can matter with those figures of all time. */
    void consider(String id, Figures allTime) {
        if (mayMatter(id, allTime)) {
            candidates.add(id);
        }
    }

    /** An early offer raises the floors, so that fewer of the rest matter. */
    Future<Void> offerIfMany() {
        return candidates.size() < IDS_PER_READ ? succeededFuture() : finish();
    }

    /** Offers all that have been noted. */
    Future<Void> finish() {
        List<String> ids = List.copyOf(candidates);
        candidates.clear();
        return offer(ids);
    }

    Future<Void> offer(List<String> ids) {
        return Futures.sequentially(Futures.chunks(ids, IDS_PER_READ), this::offerFew);
    }

    /** Offers every resource in the range, and answers with those that changed a list which no scan is filling. */
    Future<Set<String>> offerRange(IdRange range) {
        return lists.isEmpty()
                ? succeededFuture(misplaced)
                : figures.allTime(range)
                        .compose(allTime -> offerIf(
                                range, allTime.keySet(), id -> mayMatter(id, allTime.getOrDefault(id, Figures.NONE))))
                        .map(misplaced);
    }

    /** For lists of windows: offers those in the range that have likes within any, and reads nothing of the others. */
    Future<Void> offerLatelyLiked(IdRange range) {
        return figures.windows(range, windows)
                .compose(byStart -> offerIf(
                        range,
                        byStart.values().stream()
                                .flatMap(byId -> byId.keySet().stream())
                                .collect(Collectors.toSet()),
                        id -> lists.stream().anyMatch(list -> list.mayChange(id, within(byStart, list, id)))));
    }

    /** The lists' own leaders within the range. */
    Set<String> leadersIn(IdRange range) {
        return lists.stream()
                .flatMap(list -> list.ids().stream())
                .filter(range::contains)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Each few are tested just before their offer, when the floors have risen. Leaders are offered even if they have no rows. */
    private Future<Void> offerIf(IdRange range, Set<String> found, Predicate<String> mayMatter) {
        Set<String> ids = leadersIn(range);
        ids.addAll(found);
        return Futures.sequentially(
                Futures.chunks(List.copyOf(ids), IDS_PER_READ),
                some -> offer(some.stream().filter(mayMatter).toList()));
    }

    private Future<?> offerFew(List<String> ids) {
        return figures.allTime(Ids.of(ids)).compose(allTime -> {
            List<String> matter = ids.stream()
                    .filter(id -> mayMatter(id, allTime.getOrDefault(id, Figures.NONE)))
                    .toList();
            List<String> notTrashed =
                    matter.stream().filter(allTime::containsKey).toList();
            return figures.windows(Ids.of(notTrashed), notTrashed.isEmpty() ? Set.of() : windows)
                    .onSuccess(byStart -> {
                        byStart.put(TopList.ListKey.ALL_TIME, allTime);
                        for (TopList list : lists) {
                            for (String id : matter) {
                                if (list.offer(id, within(byStart, list, id)) && list.scan() == null) {
                                    misplaced.add(id);
                                }
                            }
                        }
                    });
        });
    }

    private boolean mayMatter(String id, Figures allTime) {
        for (TopList list : lists) {
            if (list.mayChange(id, allTime)) {
                return true;
            }
        }
        return false;
    }

    private static Figures within(Map<Moment, Map<String, Figures>> byStart, TopList list, String id) {
        return byStart.getOrDefault(list.key().since(), Map.of()).getOrDefault(id, Figures.NONE);
    }
}
