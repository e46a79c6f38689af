package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.LikeRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.cache.ReadScripts;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Page;
import dev.plaudit.internal.value.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Who liked a resource: from the cache as far as its window reaches, and from MySQL beyond. MySQL's pages join
 * their profiles, so that a walk through a million likers does not load a million entries. */
public final class LikerLists {
    private final EntryReader entries;
    private final ReadScripts cache;
    private final EntryLoader loader;
    private final FlushBarrier barrier;
    private final Database database;
    private final List<Integer> partitions;

    public LikerLists(
            EntryReader entries,
            ReadScripts cache,
            EntryLoader loader,
            FlushBarrier barrier,
            Database database,
            List<Integer> partitions) {
        this.entries = entries;
        this.cache = cache;
        this.loader = loader;
        this.barrier = barrier;
        this.database = database;
        this.partitions = partitions;
    }

    Future<Page<Liker>> page(Resource resource, Paging paging, boolean fresh, Deadline deadline) {
        return cached(resource, paging, fresh)
                .compose(found -> found.isPresent()
                        ? withProfiles(paging.cut(found.get(), Liker::position, fresh), deadline)
                        : barrier.fresh(partitions, fresh)
                                .compose(
                                        caughtUp -> database.read(session -> LikeRows.likers(session, resource, paging))
                                                .map(likers -> paging.cut(likers, Liker::position, caughtUp))));
    }

    /** A profile that cannot be had is left out, and the page is then not fresh. */
    Future<Page<Liker>> withProfiles(Page<Liker> page, Deadline deadline) {
        AtomicBoolean fresh = new AtomicBoolean(page.fresh());
        return Futures.each(
                        page.items(),
                        liker -> entries.read(Resource.profileOf(liker.user()), List.of(), page.fresh(), deadline)
                                .map(seen -> liker.with(Profile.in(seen.tally())))
                                .otherwise(failure -> {
                                    fresh.set(false);
                                    return liker;
                                }))
                .map(likers -> new Page<>(likers, page.next(), fresh.get()));
    }

    /** Empty if the cache cannot answer, for whatever reason: MySQL may still be able to. */
    private Future<Optional<List<Liker>>> cached(Resource resource, Paging paging, boolean fresh) {
        return cache.likers(resource, paging, !fresh)
                .compose(stretch -> stretch.presence() == EntryStatus.MISSING && paging.after() == null
                        ? loader.load(resource, EntryLoader.Need.LIKERS)
                                .compose(loaded -> cache.likers(resource, paging, false))
                        : succeededFuture(stretch))
                .map(stretch -> Optional.ofNullable(stretch.likers()))
                .otherwise(Optional.empty());
    }
}
