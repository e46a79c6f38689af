package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Finds which of a viewer's friends like some resources. For many friends it first reads the fingerprints of each resource's
 * likers, and asks only about those that match. That work goes in slices, one at a time for all callers, so that it holds up
 * no small request.
 */
public final class FriendFinder {
    /** Up to so many pairs of a resource and a friend are simply read. */
    private static final int MAX_SMALL = 1000;

    private static final int RESOURCES_PER_SLICE = 5;

    private final EntryReader entries;
    private final EntryScanner scanner;
    private final Batcher<Supplier<Future<?>>, Boolean> slices;

    public FriendFinder(Context context, RedisStore redis, EntryReader entries) {

        this.entries = entries;
        this.scanner = new EntryScanner(redis);
        this.slices = new Batcher<>(
                context,
                new Batcher.Limits<>(1, 1, slice -> 1),
                one -> one.get(0).get().map(List.of(true)));
    }

    Future<Map<Resource, List<Liker>>> find(
            List<Resource> resources, List<String> among, boolean fresh, Deadline deadline) {
        FriendSearch search = new FriendSearch(among.stream().distinct().toList(), fresh, deadline);
        if (resources.size() * search.friends.size() <= MAX_SMALL) {
            return Futures.each(resources, resource -> search.ask(resource, search.friends))
                    .map(search.found);
        }
        long[] fingerprints =
                search.friends.stream().mapToLong(LikerFilter::fingerprint).toArray();

        return Futures.sequentially(
                        Futures.chunks(resources, RESOURCES_PER_SLICE),
                        part -> slices.ask(() -> search.askLikely(part, fingerprints)))
                .map(search.found);
    }

    private final class FriendSearch {
        final List<String> friends;
        final Map<Resource, List<Liker>> found = new HashMap<>();
        private final boolean fresh;
        private final Deadline deadline;

        FriendSearch(List<String> friends, boolean fresh, Deadline deadline) {
            this.friends = friends;
            this.fresh = fresh;
            this.deadline = deadline;
        }

        Future<?> askLikely(List<Resource> resources, long[] fingerprints) {
            if (deadline.hasPassed()) {
                return failedFuture(Problem.unavailable("the friends' likes could not be read in time"));
            }
            // Reading one friend loads the likers of an entry that lacks them.
            return Futures.each(
                    resources,
                    resource -> entries.read(resource, friends.subList(0, 1), true, deadline)
                            .compose(loaded -> scanner.likers(
                                    resource, loaded.entry().header().epoch()))
                            .compose(likers -> ask(
                                    resource,
                                    IntStream.range(0, fingerprints.length)
                                            .filter(f -> likers.isEmpty()
                                                    || likers.get().mayContain(fingerprints[f]))
                                            .mapToObj(friends::get)
                                            .toList())));
        }

        Future<Void> ask(Resource resource, List<String> users) {
            List<Liker> likers = found.computeIfAbsent(resource, first -> new ArrayList<>());
            return Futures.sequentially(
                    Futures.chunks(users, EntryReader.MAX_USERS),
                    some -> entries.read(resource, some, fresh, deadline)
                            .onSuccess(state -> IntStream.range(0, some.size())
                                    .filter(u -> state.stance(u).liked())
                                    .forEach(u -> likers.add(state.stance(u).by(some.get(u))))));
        }
    }
}
