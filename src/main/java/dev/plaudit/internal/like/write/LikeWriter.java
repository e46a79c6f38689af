package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.cache.StoredLikeLookup;
import dev.plaudit.internal.redis.cache.ScriptOp;
import dev.plaudit.internal.redis.cache.WriteScript;
import dev.plaudit.internal.redis.cache.WriteScript.Chain;
import dev.plaudit.internal.redis.cache.WriteScript.Outcome;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.StoredLike;
import dev.plaudit.model.Change;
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

/** Sees ops on one resource through to a decision: sends them to the script, and fetches whatever it says that it lacks. */
public final class LikeWriter {
    /** Ends before a caller is told 503, so that an op is not sent after the caller has moved on to the next. */
    static final Duration TIMEOUT = Duration.ofSeconds(4);

    /**
     * @param steps for each op what became of it, or the problem that stopped it
     * @param written what MySQL must reach to hold all that was decided
     */
    public record Decision(List<AsyncResult<WriteResult>> steps, List<Checkpoint> written) {}

    private final Function<Chain, Future<Outcome>> script;
    private final EntryReader entries;
    private final EntryLoader loader;
    private final StoredLikeLookup facts;
    private final FlushBarrier barrier;

    public LikeWriter(
            RedisStore redis,
            WriteScript ops,
            EntryReader entries,
            EntryLoader loader,
            StoredLikeLookup facts,
            FlushBarrier barrier) {
        // One call at a time makes the calls larger, and each pays for every partition that it touches.
        // A batch stops at this weight, and its last chain has at most 1,000 ops.
        this.script = redis.batched(
                Chain::resource,
                new Batcher.Limits<>(1, 500, chain -> chain.ops().size()),
                ops::apply);
        this.entries = entries;
        this.loader = loader;
        this.facts = facts;
        this.barrier = barrier;
    }

    /** Never fails. The ops are at most 1,000, of one source, and apply in order. */
    public Future<Decision> decide(Resource resource, List<ScriptOp> ops, Deadline deadline) {
        Errand errand = new Errand(resource, ops, deadline);
        errand.send();
        return errand.done.future();
    }

    private final class Errand {
        private final Resource resource;
        private final List<ScriptOp> ops;
        private final Deadline deadline;
        private final Promise<Decision> done = Promise.promise();
        private final List<AsyncResult<WriteResult>> steps;
        private final List<Checkpoint> written = new ArrayList<>(1);

        /** The numbers of the ops that are yet to be decided, in order. */
        private List<Integer> open;

        private Map<String, StoredLike> known = Map.of();

        Errand(Resource resource, List<ScriptOp> ops, Deadline deadline) {
            this.deadline = deadline;
            this.resource = resource;
            this.ops = ops;
            this.steps = new ArrayList<>(Collections.nCopies(ops.size(), null));
            this.open = ops.size() == 1
                    ? List.of(0)
                    : IntStream.range(0, ops.size()).boxed().toList();
        }

        void send() {
            if (deadline.hasPassed()) {
                refuse(op -> true, Problem.unavailable("the change could not be decided in time"));
            }
            if (open.isEmpty()) {
                done.complete(new Decision(steps, written));
                return;
            }
            List<ScriptOp> rest = open.size() == ops.size()
                    ? ops
                    : open.stream().map(ops::get).toList();
            script.apply(new Chain(resource, rest, known)).compose(this::take).onComplete((cured, failure) -> {
                if (failure != null) {
                    refuse(op -> true, failure);
                }
                send();
            });
        }

        /** Keeps what was decided, and mends whatever stopped the next op. */
        private Future<?> take(Outcome outcome) {
            int decided = 0;
            while (decided < open.size() && outcome.steps().get(decided).kind().isDecided()) {
                steps.set(open.get(decided), succeededFuture(outcome.steps().get(decided)));
                decided++;
            }
            if (decided > 0) {
                written.add(outcome.reached());
            }
            open = open.subList(decided, open.size());
            return open.isEmpty()
                    ? succeededFuture()
                    : cure(outcome.steps().get(decided).kind());
        }

        private Future<?> cure(WriteResult.Kind obstacle) {

            return switch (obstacle) {
                case NEEDS_LOAD -> loader.load(resource, isBulk() ? EntryLoader.Need.BULK : EntryLoader.Need.LIKERS);
                case NEEDS_FACT -> lookUp();
                case CLOSED -> barrier.reopening();
                default ->
                    barrier.reopening()
                            .recover(mysqlAway -> failedFuture(
                                    Problem.unavailable("too many changes are waiting for MySQL (flush.maxBacklog)")));
            };
        }

        /** Asks about all the remaining users at once. If MySQL cannot say, only the ops that need it fail. */
        private Future<?> lookUp() {
            List<String> users =
                    open.stream().flatMap(n -> ops.get(n).users()).distinct().toList();
            return (users.size() == 1 ? succeededFuture(users) : entries.unknown(resource, users))
                    .compose(unknown -> facts.find(resource, unknown, isBulk())
                            .onComplete(found -> {
                                if (found.succeeded()) {
                                    known = new HashMap<>(known);
                                    known.putAll(found.result());
                                } else {
                                    Set<String> unanswered = Set.copyOf(unknown);
                                    refuse(op -> op.users().anyMatch(unanswered::contains), found.cause());
                                }
                            })
                            .otherwiseEmpty());
        }

        private void refuse(Predicate<ScriptOp> which, Throwable failure) {
            Future<WriteResult> refusal = failedFuture(Problem.of(failure));
            open.stream().filter(n -> which.test(ops.get(n))).forEach(n -> steps.set(n, refusal));
            open = open.stream().filter(n -> !which.test(ops.get(n))).toList();
        }

        private boolean isBulk() {
            return ops.get(0).source() != Change.Source.USER;
        }
    }
}
