package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.ranking.TopList;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One slice of the scan that fills top lists, as those of the next hour are each hour. It reads with no lock, and offers what it
 * finds to copies of the lists. Under the lock, only the copies' leaders are read again and offered to the stored lists.
 * Whatever has changed in between, the fold has offered to those.
 */
final class TopListScan {
    private static final Duration SLICE = Duration.ofMillis(300);
    private static final int ROWS_PER_READ = 5000;

    private final TypeTables tables;
    private final List<TopList> copies;
    private final TopList.ListKey kind;
    private final TopListUpdater updater;
    private final Map<TopList.ListKey, TopList.Scan> begun = new HashMap<>();
    private final List<IdRange> withOldHours = new ArrayList<>();
    private IdRange covered;

    private TopListScan(TypeTables tables, List<TopList> copies) {
        this.tables = tables;
        this.copies = copies;
        this.kind = copies.get(0).key();
        this.updater = new TopListUpdater(tables.figures(kind.ofOwners()), copies);
        this.covered = new IdRange(cursor(copies.get(0)), cursor(copies.get(0)));
        copies.forEach(copy -> begun.put(copy.key(), requireNonNull(copy.scan())));
    }

    /**
     * Nothing if no list can be scanned. Lists of all time need no counts, so they go first, and the others wait for those to be
     * recounted. The scan that is furthest on goes first, so that lists which begin again cannot hold it up for ever.
     *
     * @param tables as a snapshot shows them
     */
    static Future<Optional<TopListScan>> read(TypeTables tables) {
        Comparator<TopList> urgency = Comparator.comparing(
                        (TopList list) -> list.key().isAllTime())
                .thenComparing(list -> !list.key().ofOwners())
                .thenComparing(TopListScan::cursor, IdRange::compare);
        List<TopList> waiting = tables.lists().stream()
                .filter(list -> list.scan() != null
                        && (list.key().isAllTime() || tables.type().has(FoldedType.Stale.COUNTS)))
                .toList();
        if (waiting.isEmpty()) {
            return succeededFuture(Optional.empty());
        }
        TopList first = Collections.max(waiting, urgency);
        TopListScan scan = new TopListScan(
                tables,
                waiting.stream()
                        .filter(list -> urgency.compare(list, first) == 0)
                        .toList());
        Deadline deadline = Deadline.after(SLICE);
        return Futures.repeat(() -> scan.readNext().map(more -> more && !deadline.hasPassed()))
                .map(Optional.of(scan));
    }

    /** Answers false, and does nothing, if another node has taken this slice meanwhile or the scan has started over. */
    Future<Boolean> applyTo(TypeTables locked) {
        Map<TopList.ListKey, TopList> stored = locked.lists().stream()
                .filter(list -> list.scan() != null && Objects.equals(list.scan(), begun.get(list.key())))
                .collect(Collectors.toMap(TopList::key, list -> list));
        if (stored.size() < copies.size()) {
            return succeededFuture(false);
        }
        copies.forEach(copy -> requireNonNull(stored.get(copy.key())).raiseFloorTo(copy));
        TopListUpdater ofStored = new TopListUpdater(locked.figures(kind.ofOwners()), List.copyOf(stored.values()));
        Set<String> leaders = updater.leadersIn(covered);
        leaders.addAll(ofStored.leadersIn(covered));
        return ofStored.offer(List.copyOf(leaders))
                .onSuccess(offered -> stored.values().forEach(list -> list.scanned(covered)))
                .compose(offered -> Futures.sequentially(
                        withOldHours, range -> CountRows.rollUp(locked.session, locked.name, range, locked.now)))
                .map(true);
    }

    /** Answers whether there are more ids. */
    private Future<Boolean> readNext() {
        String after = requireNonNull(covered.upTo());
        Future<IdRange> read = kind.isAllTime()
                ? tables.figures(kind.ofOwners())
                        .nextRange(after, ROWS_PER_READ)
                        .compose(range -> updater.offerRange(range).map(range))
                : nextHours(after)
                        .compose(range -> updater.offerLatelyLiked(range).map(range));
        return read.map(range -> {
            covered = new IdRange(covered.after(), range.upTo());
            return range.upTo() != null;
        });
    }

    /** The scan of the resources' hours runs each hour, so it also finds the old ones, their owners' too. */
    private Future<IdRange> nextHours(String after) {
        Future<IdRange> ofOwners = CountRows.nextRange(tables.session, true, tables.name, after, ROWS_PER_READ);
        return kind.ofOwners()
                ? ofOwners
                : ofOwners.compose(
                                owners -> CountRows.nextRange(tables.session, false, tables.name, after, ROWS_PER_READ)
                                        .map(owners::orShorter))
                        .compose(range -> CountRows.hasOldHours(tables.session, tables.name, range, tables.now)
                                .map(found -> {
                                    if (found) {
                                        withOldHours.add(range);
                                    }
                                    return range;
                                }));
    }

    private static String cursor(TopList list) {
        return requireNonNull(list.scan()).after();
    }
}
