package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.EntryCache;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.cache.LikerScripts;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.PrivateReactions;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Who liked a resource: from the cache as far as its window reaches, and from MySQL beyond. MySQL's pages join their
 * profiles, so that a walk through a million likers does not load a million entries.
 */
public final class LikerLists {
    /** For a page that skips private likes. */
    private static final int MAX_READ_FROM_CACHE = 500;

    private final EntryCache cache;
    private final LikerScripts scripts;
    private final FlushBarrier barrier;
    private final PublicLikers publicLikers;
    private final TypeCatalog types;
    private final List<Integer> partitions;

    public LikerLists(EntryCache cache, RedisStore redis, FlushBarrier barrier, Database database, Settings settings) {
        this.cache = cache;
        this.scripts = new LikerScripts(redis, settings.cache());
        this.barrier = barrier;
        this.publicLikers = new PublicLikers(database, settings.partitions());
        this.types = new TypeCatalog(settings.types());
        this.partitions = settings.allPartitions();
    }

    public Future<Page<Liker>> page(LikersQuery query, CallContext context) {
        return pageUnlessIndexing(query, context)
                .map(page ->
                        page.orElseThrow(() -> Problem.unavailable("this resource's likers are still being indexed")));
    }

    /** Empty only for an end user, while {@link PublicLikers} has yet to finish an index that the page needs. */
    Future<Optional<Page<Liker>>> pageUnlessIndexing(LikersQuery query, CallContext context) {
        Resource resource = query.resource();
        Paging paging = query.paging();
        PrivateReactions hidden = hiddenFrom(context.requester(), resource);
        if (query.reaction() != null) {
            return stored(query, hidden);
        }
        return PublicLikers.skipPrivate(
                        all -> cached(resource, all, query.fresh()), hidden, paging, MAX_READ_FROM_CACHE)
                .compose(found -> found.isPresent()
                        ? withProfiles(
                                        resource,
                                        paging.cut(found.get(), Liker::position, query.fresh()),
                                        context.deadline())
                                .map(Optional::of)
                        : stored(query, hidden));
    }

    /** Likes that have no other reaction count for nothing: not for a page's length, and not for its cursor. */
    PrivateReactions hiddenFrom(Requester requester, Resource resource) {
        return requester.isBackend()
                ? PrivateReactions.NONE
                : PrivateReactions.of(types.of(resource.type()).settings().privateReactions());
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

    /** No index serves a reaction, so its page looks at so many likes only, and may be short while more follows. */
    private Future<Optional<Page<Liker>>> stored(LikersQuery query, PrivateReactions hidden) {
        Paging wanted =
                query.reaction() == null ? query.paging() : query.paging().scan();
        return barrier.fresh(partitions, query.fresh())
                .compose(fresh -> publicLikers
                        .stored(query.resource(), hidden, wanted)
                        .map(found -> found.map(likers -> shown(query.resource(), cut(query, likers, fresh)))));
    }

    private static Page<Liker> cut(LikersQuery query, List<Liker> found, boolean fresh) {
        String reaction = query.reaction();
        return reaction == null
                ? query.paging().cut(found, Liker::position, fresh)
                : query.paging()
                        .cutFiltered(
                                found, like -> Choices.of(like.stance()).containsKey(reaction), Liker::position, fresh);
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
