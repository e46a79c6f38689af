package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.PublicIndex;
import dev.plaudit.internal.mysql.likes.PublicLikeRows;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.KeyedSequence;
import dev.plaudit.internal.value.PrivateReactions;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Full pages of the likes that have a reaction which is not private, at a bounded cost. A page skips a few private likes.
 * Where there are too many, the resource gets a {@link PublicIndex}, which readers build and the flush keeps up.
 */
final class PublicLikers {

    private static final int MAX_SKIPPED = 2000;

    /** For so long one request builds an index. The next goes on from there. */
    private static final Duration BUILD_TIME = Duration.ofSeconds(2);

    /** Up to one more than the limit of a page of all likes, or nothing if it cannot say. */
    interface LikerSource {
        Future<Optional<List<Liker>>> read(Paging paging);
    }

    private final Database database;
    private final int partitions;
    private final Map<Resource, Future<Void>> building = new HashMap<>();

    /** Steps take turns, so that together they hold one connection and hold up one partition's flush. */
    private final KeyedSequence<PublicLikers> turns = new KeyedSequence<>();

    PublicLikers(Database database, int partitions) {
        this.database = database;
        this.partitions = partitions;
    }

    /** Up to one more than the page's limit, or nothing if that takes more than so many of the source's likes. */
    static Future<Optional<List<Liker>>> skipPrivate(
            LikerSource source, PrivateReactions hidden, Paging paging, int most) {
        if (hidden.isEmpty()) {
            return source.read(paging);
        }
        int wanted = paging.offset() + paging.limit();
        return wanted > most
                ? succeededFuture(Optional.empty())
                : skipPrivate(source, hidden, paging, Math.min(most, 2 * wanted), most);
    }

    private static Future<Optional<List<Liker>>> skipPrivate(
            LikerSource source, PrivateReactions hidden, Paging paging, int size, int most) {
        return source.read(new Paging(paging.order(), size, paging.after(), 0)).compose(all -> {
            if (all.isEmpty()) {
                return succeededFuture(all);
            }
            List<Liker> page = all.get().stream()
                    .filter(hidden::isPublic)
                    .skip(paging.offset())
                    .limit(paging.limit() + 1L)
                    .toList();
            if (page.size() > paging.limit() || all.get().size() <= size) {
                return succeededFuture(Optional.of(page));
            }
            return size == most
                    ? succeededFuture(Optional.empty())
                    : skipPrivate(source, hidden, paging, Math.min(most, 8 * size), most);
        });
    }

    /** From MySQL, with their profiles: up to one more than the page's limit. Nothing, if an index is not whole in time. */
    Future<Optional<List<Liker>>> stored(Resource resource, PrivateReactions hidden, Paging paging) {
        if (hidden.isEmpty()) {
            return database.read(session -> LikeRows.likers(session, resource, paging))
                    .map(Optional::of);
        }
        return read(resource, hidden, paging)
                .compose(found -> found.isPresent()
                        ? succeededFuture(found)
                        : build(resource, hidden).compose(built -> read(resource, hidden, paging)));
    }

    private Future<Optional<List<Liker>>> read(Resource resource, PrivateReactions hidden, Paging paging) {
        return database.snapshot(session -> PublicIndex.of(session, resource, hidden)
                .compose(index -> index.isWhole()
                        ? PublicLikeRows.likers(session, resource, paging).map(Optional::of)
                        : skipPrivate(
                                all -> LikeRows.likers(session, resource, all).map(Optional::of),
                                hidden,
                                paging,
                                paging.offset() + paging.limit() + MAX_SKIPPED)));
    }

    private Future<Void> build(Resource resource, PrivateReactions hidden) {
        Future<Void> shared = building.get(resource);
        if (shared != null) {
            return shared;
        }
        Deadline deadline = Deadline.after(BUILD_TIME);
        Future<Void> started = Futures.repeat(
                () -> turns.run(this, () -> deadline.hasPassed() ? succeededFuture(false) : step(resource, hidden)));
        building.put(resource, started);
        return started.andThen(ended -> building.remove(resource));
    }

    private Future<Boolean> step(Resource resource, PrivateReactions hidden) {
        return database.write(session -> CheckpointRows.lock(session, List.of(resource.partition(partitions)))
                .compose(locked -> PublicIndex.of(session, resource, hidden))
                .compose(index -> PublicLikeRows.fill(session, index)));
    }
}
