package dev.plaudit.internal.like.report;

import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.blocks.BlockNameRows;
import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.request.Query.AffinityQuery;
import dev.plaudit.internal.request.Query.BlocksQuery;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Cursor;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What support reads to find fake accounts, and to see who is blocked. */
public record SupportReports(Database database, FlushBarrier barrier, List<Integer> partitions, TypeCatalog types) {

    private static final int LIKES_EXAMINED = 1000;
    private static final int MAX_OWNERS = 20;

    /** A block is in MySQL before it is acknowledged, so the list is always fresh. */
    public Future<Page<Answers.Block>> blocks(BlocksQuery query) {
        List<String> users = query.users();
        Map<String, String> asked = users == null
                ? Map.of()
                : users.stream().distinct().collect(Collectors.toMap(BlockRows::hashOf, user -> user));
        List<String> hashes = users == null ? null : List.copyOf(asked.keySet());
        int limit = query.limit();
        return database.read(session -> BlockNameRows.newest(session, hashes, query.beforeVersion(), limit + 1))
                .map(found -> new Page<>(
                        found.stream()
                                .limit(limit)
                                .map(block -> new Answers.Block(
                                        asked.getOrDefault(block.userHash(), block.user()),
                                        block.userHash(),
                                        block.hide(),
                                        block.since()))
                                .toList(),
                        found.size() > limit
                                ? Cursor.of(found.get(limit - 1).since().micros())
                                : null,
                        true));
    }

    public Future<Answers.Affinity> affinity(AffinityQuery query) {
        Paging newest = Paging.first(Paging.Order.NEWEST, LIKES_EXAMINED);
        return barrier.fresh(partitions, true)
                .compose(fresh -> database.snapshot(session -> LikeRows.history(
                                session, query.user(), query.types(), newest)
                        .map(found -> found.stream().limit(LIKES_EXAMINED).toList())
                        .compose(likes -> ResourceRows.tallies(
                                        session,
                                        likes.stream()
                                                .map(SupportReports::resourceOf)
                                                .toList())
                                .map(tallies -> new Answers.Affinity(byOwner(likes, tallies), likes.size(), fresh)))));
    }

    private List<Answers.Favourite> byOwner(List<Liked> likes, Map<Resource, Tally> tallies) {
        Map<String, Answers.Favourite> sums = new HashMap<>();
        for (Liked like : likes) {
            String owner = tallies.getOrDefault(resourceOf(like), Tally.NONE).owner();
            if (owner != null) {
                long score = types.of(like.type()).score(Choices.of(like.reaction(), like.chosen()));
                sums.merge(
                        owner,
                        new Answers.Favourite(owner, 1, score),
                        (sum, one) -> new Answers.Favourite(owner, sum.likes() + 1, sum.score() + score));
            }
        }
        return sums.values().stream()
                .sorted(Comparator.comparingLong(Answers.Favourite::likes)
                        .reversed()
                        .thenComparing(Answers.Favourite::owner))
                .limit(MAX_OWNERS)
                .toList();
    }

    private static Resource resourceOf(Liked like) {
        return new Resource(like.type(), like.id());
    }
}
