package dev.plaudit.internal.like.cache;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.LikeRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.cache.LoadScripts;
import dev.plaudit.internal.redis.cache.LoadScripts.Contents;
import dev.plaudit.internal.redis.cache.LoadScripts.Lease;
import dev.plaudit.internal.redis.cache.LoadScripts.Wish;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.Metrics;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Fills the cache from MySQL, in batches, and once for each resource however many wait. */
public final class EntryLoader {

    /** An import or an admin call passes by once, and must not push out what users are looking at. */
    private static final Duration BULK_TTL = Duration.ofSeconds(5);

    private static final Duration PROFILE_TTL = Duration.ofMinutes(10);
    private static final int NEWEST_OF_LARGE = 128;
    private static final int LIKERS_PER_INSTALL = 4000;

    public enum Need {
        COUNT,
        LIKERS,
        BULK
    }

    private final LoadScripts scripts;
    private final Database database;
    private final FlushBarrier barrier;
    private final Settings.Cache cache;
    private final Metrics metrics;
    private final Function<Wish, Future<Boolean>> batched;
    private final Map<Wish, Future<Boolean>> underWay = new HashMap<>();

    public EntryLoader(
            RedisStore redis, Database database, FlushBarrier barrier, Settings.Cache cache, Metrics metrics) {
        this.scripts = new LoadScripts(redis);
        this.database = database;
        this.barrier = barrier;
        this.cache = cache;
        this.metrics = metrics;
        this.batched = redis.batched(
                Wish::resource,
                new Batcher.Limits<>(2, 512, wish -> wish.withLikers() ? 4 : 1),
                wishes -> load(wishes).map(Collections.nCopies(wishes.size(), true)));
    }

    /** Afterwards the entry is very likely there. The caller finds out by trying again. */
    public Future<?> load(Resource resource, Need need) {
        Duration most = need == Need.BULK ? BULK_TTL : resource.isProfile() ? PROFILE_TTL : cache.ttl();
        Wish wish = new Wish(resource, need == Need.LIKERS, most.compareTo(cache.ttl()) < 0 ? most : cache.ttl());
        Future<Boolean> loading = underWay.get(wish);
        if (loading == null) {
            loading = batched.apply(wish);
            underWay.put(wish, loading);
            loading.onComplete(done -> underWay.remove(wish));
        }
        return loading;
    }

    private Future<Void> load(List<Wish> wishes) {
        return database.usable()
                .compose(yes -> scripts.lease(wishes))
                .compose(leases -> leases.isEmpty()
                        ? succeededFuture()
                        : Database.promptly(database.read(session -> read(session, leases)))
                                .compose(loaded -> loaded.isEmpty() ? barrier.reopening() : install(loaded)));
    }

    /** Nothing changes a resource while it is leased, so these statements need no snapshot. */
    private Future<List<Contents>> read(SqlSession session, List<Lease> offered) {
        return CheckpointRows.all(session).compose(stored -> {
            List<Lease> leases = offered.stream()
                    .filter(lease -> stored.get(lease.applied().partition()).covers(lease.applied()))
                    .toList();
            return ResourceRows.tallies(
                            session, leases.stream().map(EntryLoader::resource).toList())
                    .compose(tallies -> likers(session, leases, tallies)
                            .map(likers -> leases.stream()
                                    .map(lease -> new Contents(
                                            lease,
                                            tallies.getOrDefault(resource(lease), Tally.NONE),
                                            lease.withLikers()
                                                    ? likers.getOrDefault(resource(lease), List.of())
                                                    : List.of()))
                                    .toList()));
        });
    }

    private Future<Map<Resource, List<Liker>>> likers(
            SqlSession session, List<Lease> leases, Map<Resource, Tally> tallies) {
        List<Resource> small = new ArrayList<>();
        List<Resource> large = new ArrayList<>();
        leases.stream()
                .filter(Lease::withLikers)
                .map(EntryLoader::resource)
                .distinct()
                .forEach(resource -> {
                    long count = tallies.getOrDefault(resource, Tally.NONE).count();
                    if (count > 0) {
                        (count > cache.window() ? large : small).add(resource);
                    }
                });
        Map<Resource, List<Liker>> likers = new HashMap<>();
        int newest = Math.min(cache.window(), NEWEST_OF_LARGE);
        return LikeRows.allOf(session, small)
                .onSuccess(likes ->
                        likes.forEach(like -> likers.computeIfAbsent(like.resource(), first -> new ArrayList<>())
                                .add(like.liker())))
                .compose(likes -> Futures.sequentially(
                        large,
                        resource -> LikeRows.newest(session, resource, null, newest)
                                .onSuccess(found -> likers.put(resource, found))))
                .map(likers);
    }

    /** In several calls, since Redis serves nobody else during one. */
    private Future<Void> install(List<Contents> loaded) {
        metrics.loaded(loaded.size());
        List<Future<Void>> calls = new ArrayList<>();
        int from = 0;
        int likers = 0;
        for (int i = 0; i < loaded.size(); i++) {
            likers += loaded.get(i).newest().size();
            if (likers >= LIKERS_PER_INSTALL || i + 1 == loaded.size()) {
                calls.add(scripts.install(loaded.subList(from, i + 1)));
                from = i + 1;
                likers = 0;
            }
        }
        return Future.all(calls).mapEmpty();
    }

    private static Resource resource(Lease lease) {
        return lease.wish().resource();
    }
}
