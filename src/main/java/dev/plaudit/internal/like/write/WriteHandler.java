package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.Types;
import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.redis.cache.ScriptOp;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns callers' writes into ops, and decisions into answers. */
public final class WriteHandler {
    private static final Duration DURABLE_TIMEOUT = Duration.ofSeconds(4);

    private final LikeWriter decider;
    private final BacklogTracker backlog;
    private final FlushBarrier barrier;
    private final Types types;

    public WriteHandler(LikeWriter decider, BacklogTracker backlog, FlushBarrier barrier, Types types) {
        this.decider = decider;
        this.backlog = backlog;
        this.barrier = barrier;
        this.types = types;
    }

    public Future<Object> single(WriteCommand single) {
        Write write = single.write();
        Target target = target(write, Change.Source.USER);
        Deadline deadline = Deadline.after(LikeWriter.TIMEOUT);
        return backlog.turn(1)
                .compose(turn -> decider.decide(target.resource, List.of(target.op), deadline))
                .compose(decision -> {
                    AsyncResult<WriteResult> step = decision.steps().get(0);
                    if (step.failed()) {
                        return failedFuture(step.cause());
                    }
                    return confirmed(single.durable(), decision.written(), answer(write, step.result()));
                });
    }

    public Future<Answers.Results> batch(BatchCommand batch) {
        List<Write> writes = batch.ops();
        Object[] results = new Object[writes.size()];
        Map<Resource, Group> groups = new LinkedHashMap<>();
        for (int n = 0; n < writes.size(); n++) {
            try {
                Target target = target(writes.get(n), requireNonNullElse(batch.source(), Change.Source.USER));
                groups.computeIfAbsent(target.resource, Group::new).add(n, target.op);
            } catch (Problem problem) {
                results[n] = new Answers.Failure(problem);
            }
        }
        Set<Checkpoint> written = new HashSet<>();
        Deadline deadline = Deadline.after(LikeWriter.TIMEOUT);
        return backlog.turn(writes.size())
                .compose(turn -> Futures.each(
                        groups.values(),
                        group -> decider.decide(group.resource, group.ops, deadline)
                                .andThen(decided -> {
                                    written.addAll(decided.result().written());
                                    group.fill(results, writes, decided.result().steps());
                                })))
                .compose(decisions -> written.isEmpty() && !decisions.isEmpty()
                        ? failedFuture(decisions.get(0).steps().get(0).cause())
                        : confirmed(batch.durable(), written, new Answers.Results(List.of(results))));
    }

    private <T> Future<T> confirmed(boolean durable, Collection<Checkpoint> written, T answer) {
        return durable && !written.isEmpty()
                ? barrier.durable(written, DURABLE_TIMEOUT).map(answer)
                : succeededFuture(answer);
    }

    private record Target(Resource resource, ScriptOp op) {}

    private Target target(Write write, Change.Source source) {
        if (write instanceof Write.Like like) {
            List<String> reactions = types.get(like.resource().type()).reactions();
            if (like.reaction() != null && !reactions.contains(like.reaction())) {
                throw Problem.invalid("reaction must be one of " + String.join(", ", reactions));
            }
            return new Target(like.resource(), ScriptOp.like(source, like, reactions.get(0)));
        }
        if (write instanceof Write.Unlike unlike) {
            return new Target(unlike.resource(), ScriptOp.unlike(source, unlike.user()));
        }
        if (write instanceof Write.SetOwner owner) {
            return new Target(owner.resource(), ScriptOp.setOwner(source, owner.owner()));
        }
        if (write instanceof Write.SetProfile profile) {
            return new Target(
                    Resource.profileOf(profile.user()),
                    ScriptOp.setOwner(source, profile.profile().encode()));
        }
        throw ((Write.Refused) write).problem();
    }

    private static Object answer(Write write, WriteResult step) {
        if (write instanceof Write.Like like) {
            return receipt(like.resource(), like.user(), step);
        }
        if (write instanceof Write.Unlike unlike) {
            return receipt(unlike.resource(), unlike.user(), step);
        }
        if (write instanceof Write.SetOwner owner) {
            return new Answers.View(step.tally().summary(owner.resource()), null, null, owner.owner(), null);
        }
        return ((Write.SetProfile) write).profile();
    }

    private static Answers.Receipt receipt(Resource resource, String user, WriteResult step) {
        return new Answers.Receipt(
                step.tally().summary(resource), step.stance(), user, step.kind().isChange());
    }

    /** A batch's ops on one resource, and their places in the batch. */
    private record Group(Resource resource, List<Integer> places, List<ScriptOp> ops) {
        Group(Resource resource) {
            this(resource, new ArrayList<>(), new ArrayList<>());
        }

        void add(int place, ScriptOp op) {
            places.add(place);
            ops.add(op);
        }

        void fill(Object[] results, List<Write> writes, List<AsyncResult<WriteResult>> steps) {
            for (int i = 0; i < places.size(); i++) {
                int place = places.get(i);
                AsyncResult<WriteResult> step = steps.get(i);
                results[place] = step.succeeded()
                        ? answer(writes.get(place), step.result())
                        : new Answers.Failure(Problem.of(step.cause()));
            }
        }
    }
}
