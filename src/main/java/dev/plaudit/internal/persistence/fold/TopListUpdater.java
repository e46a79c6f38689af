package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Figures;
import dev.plaudit.internal.mysql.fold.LoggedChange;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.mysql.fold.TopList;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Works out resources' numbers in each window, and offers them to their type's top lists. */
final class TopListUpdater {

    private static final int IDS_PER_READ = 512;
    private static final int ROWS_PER_SCAN = 5000;

    private final TypeTables tables;
    private final SqlSession session;

    TopListUpdater(TypeTables tables) {
        this.tables = tables;
        this.session = tables.session;
    }

    /**
     * No window holds more of a resource's likes than it has in all, so in a plain type most of them need not be read.
     * The most liked go first, since they raise the floors for the rest.
     */
    Future<Void> offerChanged(Collection<LoggedChange> changes) {
        List<LoggedChange> candidates = changes.stream()
                .filter(this::mayMatter)
                .sorted(Comparator.comparingLong(LoggedChange::count).reversed())
                .toList();
        return Futures.sequentially(Futures.chunks(candidates, IDS_PER_READ), some -> {
            List<String> ids = some.stream()
                    .filter(this::mayMatter)
                    .map(change -> change.resource().id())
                    .toList();
            return ids.isEmpty() ? succeededFuture() : offer(Ids.of(ids), ids, tables.lists());
        });
    }

    /** Offers every resource in the range, and answers with those that changed a list which no scan is filling. */
    Future<Set<String>> offerRange(IdRange range) {
        return offerRange(range, tables.lists());
    }

    /** Takes one slice of a scan, if any list of that kind has one under way. Answers whether there was one. */
    Future<Boolean> scan(boolean allTime) {
        Map<String, List<TopList>> byCursor = new TreeMap<>(IdRange::compare);
        for (TopList list : tables.lists()) {
            TopList.Scan scan = list.scan();
            if (scan != null && list.key().isAllTime() == allTime) {
                byCursor.computeIfAbsent(scan.after(), after -> new ArrayList<>())
                        .add(list);
            }
        }
        if (byCursor.isEmpty()) {
            return succeededFuture(false);
        }
        // The scan that is furthest on goes first, so that lists which begin again cannot hold it up for ever.
        String after = Collections.max(byCursor.keySet(), IdRange::compare);
        List<TopList> lists = requireNonNull(byCursor.get(after));
        return nextRange(allTime, after)
                .compose(range ->
                        offerRange(range, lists).onSuccess(offered -> lists.forEach(list -> list.scanned(range))))
                .map(true);
    }

    /** The hourly scan passes every hourly row, so it also rolls up the old ones. */
    private Future<IdRange> nextRange(boolean allTime, String after) {
        return allTime
                ? IdRange.next(
                        session,
                        Sql.of("SELECT resource_id FROM #resources WHERE type = ?", tables.name),
                        "resource_id",
                        after,
                        ROWS_PER_SCAN)
                : CountRows.nextRange(session, tables.name, after, ROWS_PER_SCAN)
                        .compose(range ->
                                CountRows.rollUp(session, tables.name, range).map(range));
    }

    private Future<Set<String>> offerRange(IdRange range, Collection<TopList> lists) {
        return offer(
                range,
                lists.stream()
                        .flatMap(list -> list.ids().stream())
                        .distinct()
                        .filter(range::contains)
                        .toList(),
                lists);
    }

    private boolean mayMatter(LoggedChange change) {
        return !tables.type().plain()
                || tables.lists().stream()
                        .anyMatch(list -> list.mayChange(change.resource().id(), change.count()));
    }

    /** @param named are offered even if they have no rows */
    private Future<Set<String>> offer(Ids ids, List<String> named, Collection<TopList> lists) {
        Map<Moment, Map<String, Figures>> byStart = new HashMap<>();
        lists.forEach(list -> byStart.computeIfAbsent(list.key().since(), since -> new HashMap<>()));
        return readAllTime(ids, byStart)
                .compose(read -> readWindows(ids, byStart))
                .map(read -> {
                    Set<String> changed = new TreeSet<>();
                    for (TopList list : lists) {
                        Map<String, Figures> figures =
                                requireNonNull(byStart.get(list.key().since()));
                        named.forEach(id -> figures.putIfAbsent(id, Figures.NONE));
                        figures.forEach((id, each) -> {
                            if (list.offer(id, each) && list.scan() == null) {
                                changed.add(id);
                            }
                        });
                    }
                    return changed;
                });
    }

    private Future<?> readAllTime(Ids ids, Map<Moment, Map<String, Figures>> byStart) {
        Map<String, Figures> figures = byStart.get(TopList.ListKey.ALL_TIME);
        return figures == null
                ? succeededFuture()
                : TallyRows.read(session, tables.name, ids)
                        .onSuccess(tallies -> tallies.forEach((id, tally) ->
                                figures.put(id, Figures.of(tally, tables.type().scoring()))));
    }

    private Future<?> readWindows(Ids ids, Map<Moment, Map<String, Figures>> byStart) {
        List<Moment> starts = byStart.keySet().stream()
                .filter(start -> !start.equals(TopList.ListKey.ALL_TIME))
                .sorted(Comparator.comparingLong(Moment::micros))
                .toList();
        if (starts.isEmpty()) {
            return succeededFuture();
        }
        return CountRows.windowSums(session, tables.name, ids, starts).onSuccess(sums -> {
            for (CountRows.WindowSum sum : sums) {
                Figures part =
                        Figures.of(sum.reaction(), sum.counts(), tables.type().scoring());
                for (Moment start : starts.subList(0, sum.windows())) {
                    requireNonNull(byStart.get(start)).merge(sum.id(), part, Figures::plus);
                }
            }
        });
    }
}
