package dev.plaudit.internal.like.cache;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.cache.LoadScripts;
import dev.plaudit.internal.redis.cache.LoadScripts.Lease;
import dev.plaudit.internal.redis.cache.LoadScripts.LeaseReply;
import dev.plaudit.internal.redis.cache.LoadScripts.LoadRequest;
import dev.plaudit.internal.redis.cache.LoadScripts.LoadedEntry;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Fills the cache from MySQL, in batches, and once for each resource however many wait. */
public final class EntryLoader {
    /** An import or an admin call passes by once, and must not push out what users are looking at. */
    private static final Duration BULK_TTL = Duration.ofSeconds(5);

    private static final int LIKERS_PER_INSTALL = 300;

    /** What an entry costs its install beyond its likers, counted in likers. */
    private static final int ENTRY_WEIGHT = 4;

    /** An entry with its likers counts twice. */
    private static final int ENTRIES_PER_LOAD = 100;

    public enum Need {
        COUNT(false, false),
        LIKERS(true, false),
        /** For a write that is about to change the entry. */
        COMMIT(true, true),
        BULK(false, true);

        private final boolean withLikers;
        private final boolean isForWriter;

        Need(boolean withLikers, boolean isForWriter) {
            this.withLikers = withLikers;
            this.isForWriter = isForWriter;
        }
    }

    private final LoadScripts scripts;
    private final Database database;
    private final FlushBarrier barrier;
    private final Settings.Cache cache;
    private final NodeState node;
    private final Function<LoadRequest, Future<EntryStatus>> forSmallRequests;
    private final Function<LoadRequest, Future<EntryStatus>> forLargeRequests;
    private final Map<LoadRequest, Future<EntryStatus>> underWay = new HashMap<>();

    public EntryLoader(
            RedisStore redis, Database database, FlushBarrier barrier, Settings.Cache cache, NodeState node) {
        this.scripts = new LoadScripts(redis);
        this.database = database;
        this.barrier = barrier;
        this.cache = cache;
        this.node = node;
        ToIntFunction<LoadRequest> partition = request -> redis.partition(request.resource());
        ToIntFunction<LoadRequest> weight = request -> request.withLikers() ? 2 : 1;
        this.forSmallRequests = redis.batched(
                "mysql load_entries", partition, new Batcher.Limits<>(2, ENTRIES_PER_LOAD, weight), this::loadAll);
        this.forLargeRequests = redis.batched(
                "mysql load_entries", partition, new Batcher.Limits<>(1, 2 * ENTRIES_PER_LOAD, weight), this::loadAll);
    }

    /**
     * Afterwards the entry is very likely there. The caller finds out by trying again.
     *
     * @param large whether it is for a large request, which waits in another queue than small ones
     */
    public Future<?> load(Resource resource, Need need, boolean large) {
        Duration ttl = need == Need.BULK && BULK_TTL.compareTo(cache.ttl()) < 0 ? BULK_TTL : cache.ttl();
        LoadRequest request = new LoadRequest(resource, need.withLikers, need.isForWriter, ttl);
        Future<EntryStatus> shared = underWay.get(request);
        Future<EntryStatus> loading =
                shared != null ? Tracing.span("mysql load_entries", () -> shared) : start(request, large);
        return loading.compose(status -> switch (status) {
            case CLOSED -> barrier.flushAndPause();
            case DAMAGED -> discardDamaged(resource);
            default -> succeededFuture();
        });
    }

    public Future<Void> discardDamaged(Resource resource) {
        return scripts.discardDamaged(resource, node.failures()).compose(dropped -> barrier.pause());
    }

    private Future<EntryStatus> start(LoadRequest request, boolean large) {
        Future<EntryStatus> loading = (large ? forLargeRequests : forSmallRequests).apply(request);
        underWay.put(request, loading);
        return loading.onComplete(done -> underWay.remove(request));
    }

    private Future<List<EntryStatus>> loadAll(List<LoadRequest> requests) {
        return database.usable().compose(yes -> scripts.lease(requests)).compose(replies -> {
            List<Lease> leases = replies.stream()
                    .map(LeaseReply::lease)
                    .filter(Objects::nonNull)
                    .toList();
            Future<Void> filled = leases.isEmpty()
                    ? succeededFuture()
                    : Database.promptly(database.read(session -> StoredEntries.read(session, leases, cache.window())))
                            .compose(loaded -> loaded.isEmpty() ? barrier.flushAndPause() : install(loaded));
            return filled.map(replies.stream().map(LeaseReply::status).toList());
        });
    }

    /** In several calls, since Redis serves nobody else during one. */
    private Future<Void> install(List<LoadedEntry> loaded) {
        node.metrics().loaded(loaded.size());
        List<List<LoadedEntry>> calls = new ArrayList<>();
        int callWeight = 0;
        for (LoadedEntry entry : loaded) {
            int weight = ENTRY_WEIGHT + entry.newest().size();
            if (calls.isEmpty() || callWeight + weight > LIKERS_PER_INSTALL) {
                calls.add(new ArrayList<>());
                callWeight = 0;
            }
            calls.get(calls.size() - 1).add(entry);
            callWeight += weight;
        }
        return Futures.sequentially(calls, scripts::install);
    }
}
