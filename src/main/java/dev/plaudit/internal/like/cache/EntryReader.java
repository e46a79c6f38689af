package dev.plaudit.internal.like.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.cache.EntryScript;
import dev.plaudit.internal.redis.cache.EntryScript.CachedEntry;
import dev.plaudit.internal.redis.cache.EntryScript.EntryQuery;
import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a resource's tally and the likes of given users from Redis, loading and asking MySQL where it must. */
public final class EntryReader {
    public static final int MAX_USERS = 500;

    /** Reading more users at once is the work of a large request. */
    private static final int MAX_SMALL = 20;

    /** So few that a rush of feed pages makes several calls, which Redis and the node then work on side by side. */
    private static final int USERS_PER_CALL = 300;

    /** @param stances one for each user asked about, of the same moment as the tally */
    public record EntryState(Tally tally, List<Stance> stances) {}

    /** @param stored what MySQL has said so far */
    private record PendingRead(EntryQuery query, Map<String, StoredLike> stored, boolean large, Deadline deadline) {
        PendingRead knowing(Map<String, StoredLike> found) {
            Map<String, StoredLike> all = new HashMap<>(stored);
            all.putAll(found);
            return new PendingRead(query, all, large, deadline);
        }
    }

    private final Function<EntryQuery, Future<CachedEntry>> smallReads;
    private final Function<EntryQuery, Future<CachedEntry>> largeReads;
    private final Function<EntryQuery, Future<CachedEntry>> replicaReads;
    private final EntryLoader loader;
    private final StoredLikeLookup storedLikes;
    private final FlushBarrier barrier;

    public EntryReader(RedisStore redis, EntryLoader loader, StoredLikeLookup storedLikes, FlushBarrier barrier) {
        EntryScript script = new EntryScript(redis);
        ToIntFunction<EntryQuery> partition = query -> redis.partition(query.resource());
        ToIntFunction<EntryQuery> weight = query -> Math.max(1, query.users().size());
        this.smallReads = redis.batched(
                "redis read_entries",
                partition,
                new Batcher.Limits<>(8, USERS_PER_CALL, weight),
                all -> script.read(all, false));
        this.largeReads = redis.batched(
                "redis read_entries",
                partition,
                new Batcher.Limits<>(2, MAX_USERS, weight),
                all -> script.read(all, false));
        this.replicaReads = redis.batched(
                "redis read_entries",
                partition,
                new Batcher.Limits<>(8, USERS_PER_CALL, weight),
                all -> script.read(all, true));
        this.loader = loader;
        this.storedLikes = storedLikes;
        this.barrier = barrier;
    }

    /** @param users at most {@link #MAX_USERS} */
    public Future<EntryState> read(Resource resource, List<String> users, boolean fresh, Deadline deadline) {
        PendingRead read =
                new PendingRead(new EntryQuery(resource, users), Map.of(), users.size() > MAX_SMALL, deadline);
        return (read.large ? largeReads : fresh ? smallReads : replicaReads)
                .apply(read.query)
                .compose(entry -> complete(read, entry, true));
    }

    /** Those of the users, who are at most {@link #MAX_USERS}, whom only MySQL can speak for. */
    public Future<List<String>> unknown(Resource resource, List<String> users, boolean large) {
        return (large ? largeReads : smallReads)
                .apply(new EntryQuery(resource, users))
                .map(entry -> entry.header() == null ? users : unknown(users, entry));
    }

    private Future<EntryState> complete(PendingRead read, CachedEntry entry, boolean first) {
        EntryQuery query = read.query;
        EntryHeader header = entry.header();
        if (header != null && !entry.stances().contains(null)) {
            return succeededFuture(new EntryState(header.tally(), entry.stances()));
        }
        if (read.deadline.hasPassed()) {
            return failedFuture(Marker.recovering());
        }
        if (entry.status() == EntryStatus.CLOSED) {
            return barrier.flushAndPause().compose(paused -> again(read));
        }
        if (entry.status() == EntryStatus.DAMAGED) {
            return loader.discardDamaged(query.resource()).compose(dropped -> again(read));
        }
        if (header == null || (header.bare() && first)) {
            EntryLoader.Need need = query.users().isEmpty() ? EntryLoader.Need.COUNT : EntryLoader.Need.LIKERS;
            return loader.load(query.resource(), need, read.large).compose(loaded -> again(read));
        }
        return storedLikes
                .find(query.resource(), unknown(query.users(), entry), read.large, false)
                .compose(found -> found.values().stream().allMatch(header::accepts)
                        ? again(read.knowing(found))
                        : barrier.flushAndPause().compose(paused -> again(read)));
    }

    /** Redis is always read last: a row can be newer than the tally that was read before it. */
    private Future<EntryState> again(PendingRead read) {
        return (read.large ? largeReads : smallReads)
                .apply(read.query)
                .compose(entry -> complete(read, filled(read, entry), false));
    }

    private static List<String> unknown(List<String> users, CachedEntry entry) {
        return IntStream.range(0, users.size())
                .filter(u -> entry.stances().get(u) == null)
                .mapToObj(users::get)
                .toList();
    }

    private static CachedEntry filled(PendingRead read, CachedEntry entry) {
        EntryHeader header = entry.header();
        if (header == null) {
            return entry;
        }
        List<@Nullable Stance> stances = new ArrayList<>(entry.stances());
        for (int u = 0; u < stances.size(); u++) {
            StoredLike stored = read.stored.get(read.query.users().get(u));
            if (stances.get(u) == null && stored != null && header.accepts(stored)) {
                stances.set(u, stored.stance());
            }
        }
        return new CachedEntry(entry.status(), header, stances);
    }
}
