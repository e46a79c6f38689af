package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.EntryCache;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.cache.LikerScripts;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Who liked a resource: from the cache as far as its window reaches, and from MySQL beyond. MySQL's pages join their
 * profiles, so that a walk through a million likers does not load a million entries.
 */
public final class LikerLists {
    private final EntryCache cache;
    private final LikerScripts scripts;
    private final FlushBarrier barrier;
    private final Database database;
    private final TypeCatalog types;
    private final List<Integer> partitions;

    public LikerLists(EntryCache cache, RedisStore redis, FlushBarrier barrier, Database database, Settings settings) {
        this.cache = cache;
        this.scripts = new LikerScripts(redis, settings.cache());
        this.barrier = barrier;
        this.database = database;
        this.types = new TypeCatalog(settings.types());
        this.partitions = settings.allPartitions();
    }

    public Future<Page<Liker>> page(LikersQuery query, Deadline deadline) {
        return query.reaction() == null
                ? page(query.resource(), query.paging(), query.fresh(), deadline)
                : stored(query.resource(), query.reaction(), query.paging(), query.fresh());
    }

    Future<Page<Liker>> page(Resource resource, Paging paging, boolean fresh, Deadline deadline) {
        return cached(resource, paging, fresh)
                .compose(found -> found.isPresent()
                        ? withProfiles(resource, paging.cut(found.get(), Liker::position, fresh), deadline)
                        : stored(resource, null, paging, fresh));
    }

    /** A profile that cannot be had is left out, and the page is then not fresh. */
    Future<Page<Liker>> withProfiles(Resource resource, Page<Liker> page, Deadline deadline) {
        AtomicBoolean fresh = new AtomicBoolean(page.fresh());
        return Futures.each(
                        page.items(),
                        liker -> cache.reader()
                                .read(ProfileEntries.of(liker.user()), List.of(), page.fresh(), deadline)
                                .map(entry -> liker.with(ProfileEntries.read(entry.tally())))
                                .otherwise(failure -> {
                                    fresh.set(false);
                                    return liker;
                                }))
                .map(likers -> shown(resource, new Page<>(likers, page.next(), fresh.get())));
    }

    private Future<Page<Liker>> stored(Resource resource, @Nullable String reaction, Paging paging, boolean fresh) {
        return barrier.fresh(partitions, fresh)
                .compose(caughtUp -> database.read(session -> reaction != null
                        ? LikeRows.likersHolding(session, resource, reaction, paging, caughtUp)
                        : LikeRows.likers(session, resource, paging)
                                .map(likers -> paging.cut(likers, Liker::position, caughtUp))))
                .map(page -> shown(resource, page));
    }

    private Page<Liker> shown(Resource resource, Page<Liker> page) {
        TypeRules rules = types.of(resource.type());
        return new Page<>(page.items().stream().map(rules::show).toList(), page.next(), page.fresh());
    }

    /** Empty if the cache cannot answer, for whatever reason: its failure has been reported, and MySQL may still answer. */
    private Future<Optional<List<Liker>>> cached(Resource resource, Paging paging, boolean fresh) {
        return scripts.read(resource, paging, !fresh)
                .compose(found -> {
                    if (found.status() == EntryStatus.DAMAGED) {
                        return cache.loader().discardDamaged(resource).map(found);
                    }
                    return found.status() == EntryStatus.MISSING && paging.after() == null
                            ? cache.loader()
                                    .load(resource, EntryLoader.Need.LIKERS, false)
                                    .compose(loaded -> scripts.read(resource, paging, false))
                            : succeededFuture(found);
                })
                .map(found -> Optional.ofNullable(found.likers()))
                .otherwise(Optional.empty());
    }
}
