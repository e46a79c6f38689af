package dev.plaudit.internal.like.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.redis.cache.EntryScript;
import dev.plaudit.internal.redis.cache.EntryScript.CachedEntry;
import dev.plaudit.internal.redis.cache.EntryScript.EntryQuery;
import dev.plaudit.internal.redis.cache.EntryScript.EntryReply;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    private static final int USERS_PER_CALL = 150;

    /**
     * @param large whether it is for a large request, which waits in other queues than small ones
     * @param bulk whether it is for an import or an admin call, which say nothing of how busy the resource is
     * @param withStamps whether the users' stamps are wanted, of which only MySQL has all
     */
    public record ReadOptions(boolean large, boolean bulk, boolean withStamps, Deadline deadline) {}

    /**
     * A tally and users' states, all of one moment.
     *
     * @param lookupFailure why some of the users are unknown, if any are
     */
    public record EntryState(CachedEntry entry, @Nullable Throwable lookupFailure) {
        public Tally tally() {
            return entry.tally();
        }

        public Stance stance(int user) {
            return requireNonNull(entry.users().get(user)).stance();
        }
    }

    private final Function<EntryQuery, Future<EntryReply>> smallReads;
    private final Function<EntryQuery, Future<EntryReply>> largeReads;
    private final Function<EntryQuery, Future<EntryReply>> replicaReads;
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
                new Batcher.Limits<>(2, USERS_PER_CALL, weight),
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

    /**
     * Fails unless it knows all the users.
     *
     * @param users at most {@link #MAX_USERS}
     */
    public Future<EntryState> read(Resource resource, List<String> users, boolean fresh, Deadline deadline) {
        PendingRead read = new PendingRead(
                new EntryQuery(resource, users), new ReadOptions(users.size() > MAX_SMALL, false, false, deadline));
        return (fresh || read.options.large
                        ? read.fromPrimary()
                        : replicaReads.apply(read.query).compose(read::complete))
                .compose(state ->
                        state.lookupFailure == null ? succeededFuture(state) : failedFuture(state.lookupFailure));
    }

    /** Leaves users unknown if MySQL cannot say, so that the ops of the others can go on. */
    public Future<EntryState> readForWrite(Resource resource, List<String> users, ReadOptions options) {
        return new PendingRead(new EntryQuery(resource, users), options).fromPrimary();
    }

    private final class PendingRead {
        private final EntryQuery query;
        private final ReadOptions options;

        /** What MySQL has said so far. */
        private Map<String, StoredLike> stored = Map.of();

        private boolean hasLoaded;

        PendingRead(EntryQuery query, ReadOptions options) {
            this.query = query;
            this.options = options;
        }

        /** Redis is always read last: a row can be newer than the tally that was read before it. */
        Future<EntryState> fromPrimary() {
            return (options.large ? largeReads : smallReads).apply(query).compose(this::complete);
        }

        Future<EntryState> complete(EntryReply reply) {
            CachedEntry entry = reply.entry() == null ? null : withStored(reply.entry());
            if (entry != null && entry.users().stream().allMatch(Objects::nonNull)) {
                return succeededFuture(new EntryState(entry, null));
            }
            if (options.deadline.hasPassed()) {
                return failedFuture(Marker.recovering());
            }
            if (entry != null && (hasLoaded || options.bulk || !entry.header().bare())) {
                return lookUp(entry);
            }
            Future<?> mended = switch (reply.status()) {
                case CLOSED -> barrier.flushAndPause();
                case DAMAGED -> loader.discardDamaged(query.resource());
                default -> load();
            };
            return mended.compose(done -> fromPrimary());
        }

        private Future<?> load() {
            hasLoaded = true;
            EntryLoader.Need need = options.bulk
                    ? EntryLoader.Need.BULK
                    : query.users().isEmpty() ? EntryLoader.Need.COUNT : EntryLoader.Need.LIKERS;
            return loader.load(query.resource(), need, options.large);
        }

        /** An answer that is older than the entry needs is asked for again once MySQL has caught up. */
        private Future<EntryState> lookUp(CachedEntry entry) {
            List<String> unknown = IntStream.range(0, query.users().size())
                    .filter(u -> entry.users().get(u) == null)
                    .mapToObj(query.users()::get)
                    .toList();
            return storedLikes
                    .find(query.resource(), unknown, options.large, options.bulk)
                    .compose(found -> {
                        stored = new HashMap<>(stored);
                        stored.putAll(found);
                        return found.values().stream().allMatch(entry.header()::accepts)
                                ? succeededFuture()
                                : barrier.flushAndPause();
                    })
                    .transform(asked ->
                            asked.succeeded() ? fromPrimary() : succeededFuture(new EntryState(entry, asked.cause())));
        }

        private CachedEntry withStored(CachedEntry entry) {
            if (stored.isEmpty() && !options.withStamps) {
                return entry;
            }
            List<@Nullable UserState> users = new ArrayList<>(entry.users());
            for (int u = 0; u < users.size(); u++) {
                UserState held = users.get(u);
                StoredLike row = stored.get(query.users().get(u));
                if (row == null || !entry.header().accepts(row)) {
                    users.set(u, options.withStamps ? null : held);
                } else if (held == null) {
                    users.set(
                            u,
                            UserState.of(
                                    row.stance(), row.stamp(), entry.header().newestForgotten()));
                } else {
                    users.set(
                            u,
                            new UserState(
                                    held.choice(),
                                    held.likedAt(),
                                    Math.max(held.stamp(), row.stamp()),
                                    held.version()));
                }
            }
            return entry.withUsers(users);
        }
    }
}
