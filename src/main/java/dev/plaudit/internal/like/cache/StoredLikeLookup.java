package dev.plaudit.internal.like.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.config.Types;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.StampRows;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Asks MySQL what the cache cannot say: the likes of large resources, and when a user last acted. */
public final class StoredLikeLookup {
    /** So many needless lookups on a resource within a minute, and a filter is cheaper. */
    private static final int MISSES_PER_FILTER = 32;

    private record Lookup(Resource resource, List<String> users, boolean bulk) {}

    private final Database database;
    private final Types types;
    private final FlushTrigger trigger;
    private final Metrics metrics;
    private final Batcher<Lookup, Map<String, StoredLike>> forSmallRequests;
    private final Batcher<Lookup, Map<String, StoredLike>> forLargeRequests;
    private final Cache<Resource, AtomicInteger> misses = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    public StoredLikeLookup(Context context, Database database, Types types, FlushTrigger trigger, Metrics metrics) {
        this.database = database;
        this.types = types;
        this.trigger = trigger;
        this.metrics = metrics;
        this.forSmallRequests =
                new Batcher<>(context, new Batcher.Limits<>(2, 1000, lookup -> lookup.users.size()), this::read);
        this.forLargeRequests =
                new Batcher<>(context, new Batcher.Limits<>(1, 1000, lookup -> lookup.users.size()), this::read);
    }

    /**
     * @param large whether it is for a large request, which waits in another queue than small ones
     * @param bulk whether it is for an import or an admin call, which say nothing of how busy the resource is
     */
    public Future<Map<String, StoredLike>> find(Resource resource, List<String> users, boolean large, boolean bulk) {
        return database.usable()
                .compose(yes -> Tracing.span(
                        "mysql look_up_likes",
                        () -> (large ? forLargeRequests : forSmallRequests).ask(new Lookup(resource, users, bulk))));
    }

    /** The versions are read first, so that the rows are at least as new as they say. */
    private Future<List<Map<String, StoredLike>>> read(List<Lookup> lookups) {
        List<Resource> resources =
                lookups.stream().map(Lookup::resource).distinct().toList();
        List<LikeKey> keys = lookups.stream()
                .flatMap(lookup -> lookup.users.stream().map(user -> new LikeKey(lookup.resource, user)))
                .distinct()
                .toList();
        List<LikeKey> stamped = keys.stream()
                .filter(key -> types.get(key.resource().type()).lateWrites() != null)
                .toList();
        metrics.lookedUp(keys.size());
        return Database.promptly(database.read(session -> ResourceRows.tallies(session, resources)
                .compose(tallies -> LikeRows.find(session, keys)
                        .compose(likes -> StampRows.find(session, stamped)
                                .map(stamps -> lookups.stream()
                                        .map(lookup -> answer(
                                                lookup,
                                                tallies.getOrDefault(lookup.resource, Tally.NONE),
                                                likes,
                                                stamps))
                                        .toList())))));
    }

    private Map<String, StoredLike> answer(
            Lookup lookup, Tally tally, Map<LikeKey, Stance> likes, Map<LikeKey, Long> stamps) {
        Map<String, StoredLike> stored = new HashMap<>();
        for (String user : lookup.users) {
            LikeKey key = new LikeKey(lookup.resource, user);
            Stance stance = likes.getOrDefault(key, Stance.NONE);
            stored.put(user, new StoredLike(stance, tally.version(), stamps.getOrDefault(key, 0L)));
            if (!stance.liked() && !lookup.bulk) {
                countMiss(lookup.resource);
            }
        }
        return stored;
    }

    private void countMiss(Resource resource) {
        if (misses.get(resource, first -> new AtomicInteger()).incrementAndGet() % MISSES_PER_FILTER == 0) {
            trigger.filter(resource);
        }
    }
}
