package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.ranking.PositiveLikes;
import dev.plaudit.internal.mysql.ranking.RankingRows;
import dev.plaudit.internal.mysql.ranking.RankingRows.RankingRow;
import dev.plaudit.internal.mysql.ranking.RowChange;
import dev.plaudit.internal.mysql.ranking.SortRows;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes resources' rows in the rankings and the sorts agree with their tallies, for the fold, a recount and {@code verify} alike.
 * An owner's counts by hour and day are the sum over their rows in the rankings, so this keeps those too, and their top lists.
 */
final class RankingUpdater {
    private static final int LIKES_PER_SEARCH = 20_000;

    /** Answers with the time of a resource's newest like with a score above 0, or with null to have it looked up. */
    interface NewestLike {
        @Nullable
        Moment of(RankingRow stored);
    }

    private final TypeTables tables;
    private final SqlSession session;
    private final boolean writes;
    private final Map<CountKey, Counts> ownerGains = new LinkedHashMap<>();
    private final Set<String> changedOwners = new LinkedHashSet<>();

    /** @param writes false to only compare */
    RankingUpdater(TypeTables tables, boolean writes) {
        this.tables = tables;
        this.session = tables.session;
        this.writes = writes;
    }

    /** Has an owner offered to their top lists at the {@link #finish}. */
    void ownerChanged(String owner) {
        if (tables.type().asked().contains(OnDemand.OWNER_LISTS)) {
            changedOwners.add(owner);
        }
    }

    /**
     * Answers with the rows that were not as they should be.
     *
     * @param tallies of all of those ids that have one
     * @param gains what has just been added to the resources' counts, and not yet to their owners'
     */
    Future<List<RowChange<?>>> update(
            Ids ids, Map<String, Tally> tallies, Map<CountKey, Counts> gains, NewestLike newest) {
        return updateMembers(ids, tallies, gains, newest)
                .compose(members -> updateSorts(ids, tallies)
                        .map(sorts -> Stream.<RowChange<?>>concat(members.stream(), sorts.stream())
                                .toList()));
    }

    /** Writes what the updates did to the owners. */
    Future<Void> finish() {
        return CountRows.add(session, ownerGains, tables.now)
                .compose(credited -> new TopListUpdater(tables, true).offer(List.copyOf(changedOwners)));
    }

    private Future<List<RowChange<RankingRow>>> updateMembers(
            Ids ids, Map<String, Tally> tallies, Map<CountKey, Counts> gains, NewestLike newest) {
        return RankingRows.read(session, tables.name, ids).compose(stored -> {
            Map<String, RankingRow> owned = RankingRows.owned(stored);
            gains.forEach((key, counts) -> credit(owned.get(key.id()), key, counts));
            return newestLikes(tallies, owned, newest).compose(likedAt -> {
                List<RankingRow> expected = new ArrayList<>();
                tallies.forEach(
                        (id, tally) -> expected.addAll(RankingRows.members(tables.type(), id, tally, likedAt.get(id))));
                List<RowChange<RankingRow>> changes = RankingRows.compare(stored, expected);
                return !writes
                        ? succeededFuture(changes)
                        : moveCounts(owned, RankingRows.owned(expected))
                                .compose(moved -> RankingRows.save(session, tables.name, changes))
                                .map(changes);
            });
        });
    }

    private Future<List<RowChange<SortRows.SortRow>>> updateSorts(Ids ids, Map<String, Tally> tallies) {
        return SortRows.read(session, tables.name, ids).compose(stored -> {
            List<SortRows.SortRow> expected = new ArrayList<>();
            tallies.forEach((id, tally) -> expected.addAll(SortRows.expected(tables.type(), id, tally)));
            List<RowChange<SortRows.SortRow>> changes = SortRows.compare(stored, expected);
            return writes ? SortRows.save(session, tables.name, changes).map(changes) : succeededFuture(changes);
        });
    }

    /** For a new owner, the trash and a removal. It takes a row for each hour or day of a resource, however many likes those hold. */
    private Future<?> moveCounts(Map<String, RankingRow> before, Map<String, RankingRow> after) {
        List<RankingRow> moved = Stream.concat(
                        before.values().stream().filter(member -> !member.creditsAs(after.get(member.id()))),
                        after.values().stream().filter(member -> !member.creditsAs(before.get(member.id()))))
                .toList();
        moved.forEach(member -> ownerChanged(member.group().id()));
        List<String> ids = moved.stream().map(RankingRow::id).distinct().toList();
        return Futures.sequentially(
                Futures.chunks(ids, 128),
                some -> CountRows.read(
                                session, false, List.of(tables.name), Ids.of(some), CountRows.firstHour(tables.now))
                        .onSuccess(rows -> rows.forEach((key, counts) -> {
                            credit(before.get(key.id()), key, counts.times(-1));
                            credit(after.get(key.id()), key, counts);
                        })));
    }

    private void credit(@Nullable RankingRow member, CountKey key, Counts counts) {
        if (member != null) {
            member.credit(key, counts, ownerGains);
            ownerChanged(member.group().id());
        }
    }

    /** By id, for the resources that have an owner and a like with a score above 0. */
    private Future<Map<String, Moment>> newestLikes(
            Map<String, Tally> tallies, Map<String, RankingRow> stored, NewestLike newest) {
        Map<String, Moment> times = new HashMap<>();
        List<String> onlyPositive = new ArrayList<>();
        Map<String, List<String>> mixed = new LinkedHashMap<>();
        tallies.forEach((id, tally) -> {
            List<String> positive = tables.type().scoring().positiveReactions(tally);
            if (tally.owner() == null || tally.attributes().trashed() != null || positive.isEmpty()) {
                return;
            }
            RankingRow member = stored.get(id);
            Moment known = member == null ? null : newest.of(member);
            if (known != null) {
                times.put(id, known);
            } else if (positive.size() == tally.reactions().size()) {
                onlyPositive.add(id);
            } else {
                mixed.put(id, positive);
            }
        });
        return PositiveLikes.newestTimes(session, tables.name, onlyPositive)
                .onSuccess(times::putAll)
                .compose(read -> Futures.sequentially(
                        mixed.entrySet(),
                        each -> search(each.getKey(), each.getValue(), stored.get(each.getKey()))
                                .onSuccess(found -> found.ifPresent(time -> times.put(each.getKey(), time)))))
                .map(times);
    }

    /** Under too many downvotes it settles for a time that is no earlier than the true one, and keeps a stored one that may be true. */
    private Future<Optional<Moment>> search(String id, List<String> positive, @Nullable RankingRow stored) {
        PositiveLikes likes = new PositiveLikes(
                session, new Resource(tables.name, id), tables.type().scoring(), positive, LIKES_PER_SEARCH);
        return likes.newest(1, null, null).map(found -> {
            Moment reached = likes.gaveUpAt();
            Moment before = stored == null ? null : stored.likedAt();
            return reached == null
                    ? found.stream().findFirst().map(Liker::likedAt)
                    : Optional.of(before != null && before.micros() < reached.micros() ? before : reached);
        });
    }
}
