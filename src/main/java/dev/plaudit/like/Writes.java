package dev.plaudit.like;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.Types;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Checkpoint;
import dev.plaudit.model.Command;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Write;
import dev.plaudit.redis.Op;
import dev.plaudit.redis.Step;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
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
final class Writes {
    private static final Duration DURABLE_PATIENCE = Duration.ofSeconds(4);

    private final Decider decider;
    private final Backlog backlog;
    private final Barrier barrier;
    private final Types types;

    Writes(Decider decider, Backlog backlog, Barrier barrier, Types types) {
        this.decider = decider;
        this.backlog = backlog;
        this.barrier = barrier;
        this.types = types;
    }

    Future<Object> single(Command.Single single) {
        Write write = single.write();
        Target target = target(write, Change.Source.USER);
        Deadline deadline = Deadline.after(Decider.PATIENCE);
        return backlog.turn(1)
                .compose(turn -> decider.decide(target.resource, List.of(target.op), deadline))
                .compose(decision -> {
                    AsyncResult<Step> step = decision.steps().get(0);
                    if (step.failed()) {
                        return failedFuture(step.cause());
                    }
                    return confirmed(single.durable(), decision.written(), answer(write, step.result()));
                });
    }

    Future<Answers.Results> batch(Command.Batch batch) {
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
        Deadline deadline = Deadline.after(Decider.PATIENCE);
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
                ? barrier.durable(written, DURABLE_PATIENCE).map(answer)
                : succeededFuture(answer);
    }

    private record Target(Resource resource, Op op) {}

    private Target target(Write write, Change.Source source) {
        if (write instanceof Write.Like like) {
            List<String> reactions = types.get(like.resource().type()).reactions();
            if (like.reaction() != null && !reactions.contains(like.reaction())) {
                throw Problem.invalid("reaction must be one of " + String.join(", ", reactions));
            }
            return new Target(like.resource(), Op.like(source, like, reactions.get(0)));
        }
        if (write instanceof Write.Unlike unlike) {
            return new Target(unlike.resource(), Op.unlike(source, unlike.user()));
        }
        if (write instanceof Write.SetOwner owner) {
            return new Target(owner.resource(), Op.setOwner(source, owner.owner()));
        }
        if (write instanceof Write.SetProfile profile) {
            return new Target(
                    Resource.profileOf(profile.user()),
                    Op.setOwner(source, profile.profile().encode()));
        }
        throw ((Write.Refused) write).problem();
    }

    private static Object answer(Write write, Step step) {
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

    private static Answers.Receipt receipt(Resource resource, String user, Step step) {
        return new Answers.Receipt(
                step.tally().summary(resource), step.stance(), user, step.kind().isChange());
    }

    /** A batch's ops on one resource, and their places in the batch. */
    private record Group(Resource resource, List<Integer> places, List<Op> ops) {
        Group(Resource resource) {
            this(resource, new ArrayList<>(), new ArrayList<>());
        }

        void add(int place, Op op) {
            places.add(place);
            ops.add(op);
        }

        void fill(Object[] results, List<Write> writes, List<AsyncResult<Step>> steps) {
            for (int i = 0; i < places.size(); i++) {
                int place = places.get(i);
                AsyncResult<Step> step = steps.get(i);
                results[place] = step.succeeded()
                        ? answer(writes.get(place), step.result())
                        : new Answers.Failure(Problem.of(step.cause()));
            }
        }
    }
}
