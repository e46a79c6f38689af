package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.like.cache.EntryCache;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.redis.cache.WriteScript;
import dev.plaudit.internal.redis.cache.WriteScript.ChainOutcome;
import dev.plaudit.internal.redis.cache.WriteScript.OpChain;
import dev.plaudit.internal.redis.codec.WriteOutcome;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs one resource's writes through the Lua script, fetching what it lacks and trying again. */
public final class LikeWriter {
    /** Writes expire this long before their caller is told 503, so that none is applied after that answer. */
    private static final Duration MARGIN = Duration.ofMillis(500);

    /** Redis serves nobody else during a call, so large writes go in slices. */
    private static final int OPS_PER_SLICE = 250;

    private static final int CALLS_IN_FLIGHT = 8;

    /**
     * @param results for each op what became of it, or the problem that stopped it
     * @param written what MySQL must reach to hold all that was decided
     */
    public record Decision(List<AsyncResult<WriteResult>> results, List<Checkpoint> written) {}

    private final Function<OpChain, Future<ChainOutcome>> smallWrites;
    private final Function<OpChain, Future<ChainOutcome>> largeWrites;
    private final EntryCache cache;
    private final BlockList blocks;
    private final FlushBarrier barrier;

    public LikeWriter(RedisStore redis, WriteScript script, EntryCache cache, BlockList blocks, FlushBarrier barrier) {
        Batcher.Limits<OpChain> limits = new Batcher.Limits<>(
                CALLS_IN_FLIGHT, OPS_PER_SLICE, chain -> chain.ops().size());
        this.smallWrites =
                redis.batched("redis apply_ops", chain -> redis.partition(chain.resource()), limits, script::apply);
        this.largeWrites =
                redis.batched("redis apply_ops", chain -> redis.partition(chain.resource()), limits, script::apply);
        this.cache = cache;
        this.blocks = blocks;
        this.barrier = barrier;
    }

    /**
     * Never fails. The ops are on one resource, and apply in order.
     *
     * @param large whether they are part of a large request, which waits in other queues than small ones
     */
    public Future<Decision> decide(List<Write.OnResource> ops, WriteOrigin origin, boolean large, Deadline deadline) {
        PendingWrite pending = new PendingWrite(ops, origin, large, deadline.minus(MARGIN));
        pending.send();
        return pending.done.future();
    }

    private final class PendingWrite {
        private final Resource resource;
        private final List<Write.OnResource> ops;
        private final WriteOrigin origin;
        private final boolean large;
        private final Deadline deadline;
        private final Promise<Decision> done = Promise.promise();
        private final List<AsyncResult<WriteResult>> results;
        private final List<Checkpoint> written = new ArrayList<>(1);

        /** The numbers of the ops that are yet to be decided, in order. */
        private List<Integer> open;

        private Map<String, StoredLike> stored = Map.of();

        PendingWrite(List<Write.OnResource> ops, WriteOrigin origin, boolean large, Deadline deadline) {
            this.resource = ops.get(0).resource();
            this.ops = ops;
            this.origin = origin;
            this.large = large;
            this.deadline = deadline;
            this.results = new ArrayList<>(Collections.nCopies(ops.size(), null));
            this.open = ops.size() == 1
                    ? List.of(0)
                    : IntStream.range(0, ops.size()).boxed().toList();
        }

        void send() {
            if (!open.isEmpty() && deadline.hasPassed()) {
                refuse(op -> true, Problem.unavailable("the change could not be decided in time"));
            }
            if (open.isEmpty()) {
                done.complete(new Decision(results, written));
                return;
            }
            (large ? largeWrites : smallWrites)
                    .apply(new OpChain(resource, nextSlice(), origin, stored, deadline))
                    .compose(this::accept)
                    .onComplete((resolved, failure) -> {
                        if (failure != null) {
                            refuse(op -> true, failure);
                        }
                        send();
                    });
        }

        private List<Write.OnResource> nextSlice() {
            return ops.size() == 1
                    ? ops
                    : open.stream().limit(OPS_PER_SLICE).map(ops::get).toList();
        }

        private Future<?> accept(ChainOutcome outcome) {
            return switch (outcome.status()) {
                case FOUND -> keepDecided(outcome);
                case MISSING -> load();
                case DAMAGED -> cache.loader().discardDamaged(resource);
                case OLD_BLOCKS -> blocks.refresh();
                case CLOSED -> barrier.flushAndPause();
                case EXPIRED -> barrier.pause();
                case FAILED -> failedFuture(requireNonNull(outcome.failure()));
            };
        }

        /** Then resolves whatever stopped the next op. */
        private Future<?> keepDecided(ChainOutcome outcome) {
            int decided = 0;
            for (WriteResult result : outcome.results()) {
                if (result.outcome().isDecided()) {
                    Problem refusal = result.outcome().refusal();
                    results.set(open.get(decided++), refusal == null ? succeededFuture(result) : failedFuture(refusal));
                }
            }
            if (decided > 0) {
                written.add(outcome.reached());
            }
            open = open.subList(decided, open.size());
            return decided == outcome.results().size()
                    ? succeededFuture()
                    : resolveMiss(outcome.results().get(decided).outcome());
        }

        private Future<?> resolveMiss(WriteOutcome miss) {
            return switch (miss) {
                case NEEDS_LOAD -> load();
                case NEEDS_LOOKUP -> lookUp();
                default ->
                    barrier.flushAndPause()
                            .recover(mysqlAway -> failedFuture(
                                    Problem.unavailable("too many changes are waiting for MySQL (flush.maxBacklog)")));
            };
        }

        private Future<?> load() {
            return cache.loader()
                    .load(resource, origin.isBulk() ? EntryLoader.Need.BULK : EntryLoader.Need.LIKERS, large);
        }

        /** Asks about all the users of the slice at once. If MySQL cannot say, only the ops that need it fail. */
        private Future<?> lookUp() {
            List<Write.OnResource> slice = nextSlice();
            List<String> users =
                    slice.stream().flatMap(LikeWriter::usersOf).distinct().toList();
            boolean needsAll = users.size() == 1
                    || slice.stream().anyMatch(op -> op instanceof Write.OfUser write && write.at() != null);
            return (needsAll ? succeededFuture(users) : cache.reader().unknown(resource, users, large))
                    // An answer that the script did not take was older than the entry needs, so MySQL must catch up
                    // first.
                    .compose(unknown -> stored.keySet().containsAll(unknown)
                            ? barrier.flushAndPause().map(unknown)
                            : succeededFuture(unknown))
                    .compose(unknown -> cache.storedLikes()
                            .find(resource, unknown, large, origin.isBulk())
                            .transform(found -> {
                                if (found.succeeded()) {
                                    stored = new HashMap<>(stored);
                                    stored.putAll(found.result());
                                } else {
                                    Set<String> unanswered = Set.copyOf(unknown);
                                    refuse(op -> usersOf(op).anyMatch(unanswered::contains), found.cause());
                                }
                                return succeededFuture();
                            }));
        }

        private void refuse(Predicate<Write.OnResource> which, Throwable failure) {
            Future<WriteResult> refusal = failedFuture(Problem.of(failure));
            open.stream().filter(n -> which.test(ops.get(n))).forEach(n -> results.set(n, refusal));
            open = open.stream().filter(n -> !which.test(ops.get(n))).toList();
        }
    }

    /** Those whose likes the script must know. */
    private static Stream<String> usersOf(Write.OnResource op) {
        if (op instanceof AdminWrite.MoveLike move) {
            return Stream.of(move.user(), move.receiver());
        }
        return op instanceof Write.OfUser write ? Stream.of(write.user()) : Stream.empty();
    }
}
