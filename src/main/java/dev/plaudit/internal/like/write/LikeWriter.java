package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.EntryCache;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.redis.cache.CommitScript;
import dev.plaudit.internal.redis.cache.CommitScript.CommitReply;
import dev.plaudit.internal.redis.cache.EntryScript;
import dev.plaudit.internal.redis.codec.Commit;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.rules.Author;
import dev.plaudit.internal.rules.Decision;
import dev.plaudit.internal.rules.Draft;
import dev.plaudit.internal.rules.OpResult;
import dev.plaudit.internal.rules.Rules;
import dev.plaudit.internal.rules.Situation;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Has one resource's ops decided by the {@link Rules}, and commits them. It first guesses that the users have no like and
 * that the attributes are as it saw them last, so most likes take one call. Otherwise it reads the truth and decides again.
 */
public final class LikeWriter {
    /** Writes expire this long before their caller is told 503, so that none is applied after that answer. */
    private static final Duration MARGIN = Duration.ofMillis(500);

    /** Redis serves nobody else during a call, so large writes go in slices. */
    private static final int OPS_PER_SLICE = 250;

    /** What a commit costs Redis beyond its ops, counted in ops. */
    private static final int COMMIT_WEIGHT = 5;

    private static final int CALLS_IN_FLIGHT = 8;

    /** Each conflict means that another write of one of the same users, or of the attributes, has gone through. */
    private static final int MAX_CONFLICTS = 64;

    /**
     * @param results one for each op
     * @param written what MySQL must reach to hold all that was decided
     */
    public record Written(List<OpResult> results, List<Checkpoint> written) {}

    private final RedisStore redis;
    private final TypeCatalog types;
    private final Function<Commit, Future<CommitReply>> smallCommits;
    private final Function<Commit, Future<CommitReply>> largeCommits;
    private final EntryCache cache;
    private final BlockList blocks;
    private final FlushBarrier barrier;
    private final AttributeHints hints;
    private final NodeState node;

    public LikeWriter(
            RedisStore redis,
            Settings settings,
            CommitScript script,
            EntryCache cache,
            BlockList blocks,
            FlushBarrier barrier,
            NodeState node) {
        Batcher.Limits<Commit> limits = new Batcher.Limits<>(
                CALLS_IN_FLIGHT,
                OPS_PER_SLICE,
                commit -> COMMIT_WEIGHT + commit.draft().users().size());
        this.redis = redis;
        this.types = new TypeCatalog(settings.types());
        this.smallCommits =
                redis.batched("redis commit", commit -> redis.partition(commit.resource()), limits, script::commit);
        this.largeCommits =
                redis.batched("redis commit", commit -> redis.partition(commit.resource()), limits, script::commit);
        this.cache = cache;
        this.blocks = blocks;
        this.barrier = barrier;
        this.hints = new AttributeHints(
                ((long) Math.max(4, settings.cache().localMegabytes()) << 20) / 4 / settings.eventLoops());
        this.node = node;
    }

    /**
     * Never fails. The ops are on one resource, and apply in order.
     *
     * @param large whether they are part of a large request, which waits in other queues than small ones
     */
    public Future<Written> write(List<Write.OnResource> ops, Author author, boolean large, Deadline deadline) {
        PendingWrite pending = new PendingWrite(ops, author, large, deadline.minus(MARGIN));
        pending.attempt();
        return pending.done.future();
    }

    private final class PendingWrite {
        private final Resource resource;
        private final int partition;
        private final TypeRules type;
        private final List<Write.OnResource> ops;
        private final Author author;
        private final boolean large;
        private final Deadline deadline;
        private final Promise<Written> done = Promise.promise();
        private final OpResult[] results;
        private final List<Checkpoint> written = new ArrayList<>(1);

        /** The numbers of the ops that are yet to be decided, in order. */
        private List<Integer> open;

        private int sliceSize = OPS_PER_SLICE;
        private boolean guesses;
        private int conflicts;

        PendingWrite(List<Write.OnResource> ops, Author author, boolean large, Deadline deadline) {
            this.resource = ops.get(0).resource();
            this.partition = redis.partition(resource);
            this.type = types.of(resource.type());
            this.ops = ops;
            this.author = author;
            this.large = large;
            this.deadline = deadline;
            this.results = new OpResult[ops.size()];
            this.open = ops.size() == 1
                    ? List.of(0)
                    : IntStream.range(0, ops.size()).boxed().toList();
            // Stamps and freezes go by Redis's clock, which only a read gives.
            this.guesses =
                    author.origin() != WriteOrigin.ADMIN && type.settings().lateWrites() == null;
        }

        void attempt() {
            Problem unknownRules = node.missingTypes().refusalToWrite(resource.type());
            if (unknownRules != null) {
                refuse(op -> true, unknownRules);
            }
            if (!open.isEmpty() && (deadline.hasPassed() || conflicts == MAX_CONFLICTS)) {
                refuse(op -> true, Problem.unavailable("the change could not be decided in time"));
            }
            if (open.isEmpty()) {
                done.complete(new Written(Arrays.asList(results), written));
                return;
            }
            List<Write.OnResource> slice = ops.size() == 1
                    ? ops
                    : open.stream().limit(sliceSize).map(ops::get).toList();
            Futures.attempt(() -> (guesses ? guess(slice) : read(slice)).mapEmpty())
                    .onComplete((decided, failure) -> {
                        if (failure != null) {
                            refuse(op -> true, Problem.of(failure));
                        }
                        attempt();
                    });
        }

        /** Only a commit can show that a guess is right, so one that has nothing to commit is of no use. */
        private Future<?> guess(List<Write.OnResource> slice) {
            Draft draft = new Draft(
                    slice,
                    new Situation(
                            type, hints.guess(resource), user -> UserState.NONE, blocks::of, author, Moment.now()));
            guesses = draft.changingOps() > 0 && !draft.refusesAny();
            return guesses ? commit(draft, blocks.revision(partition)) : read(slice);
        }

        private Future<?> read(List<Write.OnResource> slice) {
            List<String> users = slice.stream()
                    .flatMap(op -> Rules.usersOf(op, type).stream())
                    .distinct()
                    .toList();
            boolean anyIsLate = slice.stream().anyMatch(op -> op instanceof Write.OfUser write && write.at() != null);
            return cache.reader()
                    .readForWrite(
                            resource,
                            users,
                            new EntryReader.ReadOptions(large, author.origin().isBulk(), anyIsLate, deadline))
                    .compose(state -> {
                        Map<String, UserState> known = new HashMap<>();
                        for (int u = 0; u < users.size(); u++) {
                            UserState user = state.entry().users().get(u);
                            if (user != null) {
                                known.put(users.get(u), user);
                            }
                        }
                        if (state.lookupFailure() == null) {
                            return decide(slice, state.entry(), known);
                        }
                        Set<String> unknown = new HashSet<>(users);
                        unknown.removeAll(known.keySet());
                        refuse(
                                op -> !Collections.disjoint(unknown, Rules.usersOf(op, type)),
                                Problem.of(state.lookupFailure()));
                        return succeededFuture();
                    });
        }

        /** What changes nothing was true when it was read, and needs no commit. */
        private Future<?> decide(
                List<Write.OnResource> slice, EntryScript.CachedEntry entry, Map<String, UserState> users) {
            if (entry.revision() != blocks.revision(partition)) {
                return blocks.refresh();
            }
            hints.saw(resource, entry.tally());
            Draft draft = new Draft(
                    slice,
                    new Situation(
                            type,
                            entry.tally(),
                            user -> requireNonNull(users.get(user)),
                            blocks::of,
                            author,
                            entry.time()));
            if (draft.changingOps() > 0) {
                return commit(draft, entry.revision());
            }
            keep(draft.replay(new EditBuilder(resource, partition, 0, entry.tally(), null), 0), entry.journalEnd());
            return succeededFuture();
        }

        private Future<?> commit(Draft draft, long revision) {
            return (large ? largeCommits : smallCommits)
                    .apply(new Commit(resource, draft, revision, deadline))
                    .compose(reply -> accept(draft, reply));
        }

        /** Keeps the results, or clears the way for the next attempt. */
        private Future<?> accept(Draft draft, CommitReply reply) {
            return switch (reply.status()) {
                case COMMITTED -> {
                    if (draft.changesAttributes()) {
                        hints.saw(resource, draft.tally());
                    }
                    keep(reply.results(), requireNonNull(reply.reached()));
                    yield succeededFuture();
                }
                case CONFLICT -> {
                    node.metrics().commitConflicted();
                    conflicts++;
                    guesses = false;
                    yield succeededFuture();
                }
                case OLD_REVISION -> blocks.refresh();
                case BACKLOG_FULL -> waitForRoom(draft);
                case NO_ENTRY ->
                    cache.loader()
                            .load(
                                    resource,
                                    author.origin().isBulk() ? EntryLoader.Need.BULK : EntryLoader.Need.COMMIT,
                                    large);
                case ENTRY_DAMAGED -> cache.loader().discardDamaged(resource);
                case PARTITION_CLOSED -> barrier.flushAndPause();
                case EXPIRED -> barrier.pause();
                case REDIS_FAILED -> failedFuture(requireNonNull(reply.failure()));
            };
        }

        /** Fewer ops may fit at once. */
        private Future<?> waitForRoom(Draft draft) {
            if (draft.changingOps() > 1) {
                sliceSize = draft.changingOps() / 2;
                return succeededFuture();
            }
            return barrier.flushAndPause()
                    .recover(mysqlAway -> failedFuture(
                            Problem.unavailable("too many changes are waiting for MySQL (flush.maxBacklog)")));
        }

        private void keep(List<OpResult> decided, Checkpoint reached) {
            for (int i = 0; i < decided.size(); i++) {
                results[open.get(i)] = decided.get(i);
            }
            open = open.subList(decided.size(), open.size());
            written.add(reached);
            conflicts = 0;
            sliceSize = Math.min(OPS_PER_SLICE, 2 * sliceSize);
        }

        private void refuse(Predicate<Write.OnResource> which, Problem problem) {
            open.stream().filter(n -> which.test(ops.get(n))).forEach(n -> results[n] = new Decision.Refusal(problem));
            open = open.stream().filter(n -> results[n] == null).toList();
        }
    }
}
