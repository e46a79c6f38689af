package dev.plaudit.like;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.model.Liker;
import dev.plaudit.model.Page;
import dev.plaudit.model.Paging;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import dev.plaudit.mysql.Database;
import dev.plaudit.mysql.LikeRows;
import dev.plaudit.redis.Presence;
import dev.plaudit.redis.ReadScripts;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Who liked a resource: from the cache as far as its window reaches, and from MySQL beyond. MySQL's pages join
 * their profiles, so that a walk through a million likers does not load a million entries. */
final class Likers {
    private final Entries entries;
    private final ReadScripts cache;
    private final Loader loader;
    private final Barrier barrier;
    private final Database database;
    private final List<Integer> partitions;

    Likers(
            Entries entries,
            ReadScripts cache,
            Loader loader,
            Barrier barrier,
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
                .compose(stretch -> stretch.presence() == Presence.MISSING && paging.after() == null
                        ? loader.load(resource, Loader.Need.LIKERS)
                                .compose(loaded -> cache.likers(resource, paging, false))
                        : succeededFuture(stretch))
                .map(stretch -> Optional.ofNullable(stretch.likers()))
                .otherwise(Optional.empty());
    }
}
