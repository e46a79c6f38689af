package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.codec.WriteOutcome;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.KeyedSequence;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Summary;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks callers' writes, has them decided, and makes the answers. */
public final class WriteHandler {
    /** A batch of more ops waits in other queues than single likes. */
    private static final int MAX_SMALL_BATCH = 20;

    private record Writer(Resource resource, @Nullable String user) {}

    private final LikeWriter writer;
    private final BacklogTracker backlog;
    private final FlushBarrier barrier;
    private final TypeCatalog types;

    /** A write that waits for a load or a turn is not overtaken by the same user's next. */
    private final KeyedSequence<Writer> inOrder = new KeyedSequence<>();

    public WriteHandler(LikeWriter writer, BacklogTracker backlog, FlushBarrier barrier, TypeCatalog types) {
        this.writer = writer;
        this.backlog = backlog;
        this.barrier = barrier;
        this.types = types;
    }

    public Future<Object> single(WriteCommand command, Deadline deadline) {
        Write.OnResource op = checked(command.write());
        Writer key = new Writer(op.resource(), op instanceof Write.OfUser write ? write.user() : null);
        return inOrder.run(
                        key,
                        () -> backlog.turn(1, false)
                                .compose(turn -> writer.decide(List.of(op), command.origin(), false, deadline)))
                .compose(decision -> {
                    AsyncResult<WriteResult> result = decision.results().get(0);
                    return result.failed()
                            ? failedFuture(result.cause())
                            : confirmed(
                                    command.durable() || locks(op),
                                    decision.written(),
                                    deadline,
                                    answer(command.write(), result.result()));
                });
    }

    public Future<Answers.Results> batch(BatchCommand batch, Deadline deadline) {
        List<Write> writes = batch.ops();
        Object[] answers = new Object[writes.size()];
        Map<Resource, OpGroup> groups = new LinkedHashMap<>();
        for (int n = 0; n < writes.size(); n++) {
            try {
                Write.OnResource op = checked(writes.get(n));
                groups.computeIfAbsent(op.resource(), first -> new OpGroup()).add(n, op);
            } catch (Problem problem) {
                answers[n] = new Answers.Failure(problem);
            }
        }

        boolean large = writes.size() > MAX_SMALL_BATCH;
        boolean durable = batch.durable() || writes.stream().anyMatch(WriteHandler::locks);
        Set<Checkpoint> written = new HashSet<>();
        return backlog.turn(writes.size(), large)
                .compose(turn -> Futures.each(
                        groups.values(),
                        group -> writer.decide(group.ops, batch.origin(), large, deadline)
                                .onSuccess(decision -> {
                                    written.addAll(decision.written());
                                    fill(answers, writes, group.places, decision.results());
                                })))
                .compose(decisions -> written.isEmpty() && !decisions.isEmpty()
                        ? failedFuture(decisions.get(0).results().get(0).cause())
                        : confirmed(durable, written, deadline, new Answers.Results(List.of(answers))));
    }

    private Write.OnResource checked(Write write) {
        if (write instanceof Write.Refused refused) {
            throw refused.problem();
        }
        if (write instanceof Write.SetProfile set) {
            return ProfileEntries.write(set.user(), set.profile());
        }
        if (write instanceof Write.OfUser ofUser) {
            WriteChecks.check(ofUser, types.of(ofUser.resource().type()));
        }
        return (Write.OnResource) write;
    }

    /** A lock must hold even if Redis loses its data. */
    private static boolean locks(Write write) {
        return write instanceof Write.SetAttributes set && set.named().contains(Write.Attribute.LOCKED);
    }

    private <T> Future<T> confirmed(boolean durable, Collection<Checkpoint> written, Deadline deadline, T answer) {
        return durable && !written.isEmpty()
                ? barrier.durable(written, deadline).map(answer)
                : succeededFuture(answer);
    }

    private void fill(
            Object[] answers, List<Write> writes, List<Integer> places, List<AsyncResult<WriteResult>> results) {
        for (int i = 0; i < places.size(); i++) {
            AsyncResult<WriteResult> result = results.get(i);
            answers[places.get(i)] = result.succeeded()
                    ? answer(writes.get(places.get(i)), result.result())
                    : new Answers.Failure(Problem.of(result.cause()));
        }
    }

    private Object answer(Write write, WriteResult result) {
        if (!(write instanceof Write.OnResource op)) {
            return ((Write.SetProfile) write).profile();
        }
        TypeRules rules = types.of(op.resource().type());
        Tally tally = result.tally();
        Summary summary = rules.summary(op.resource(), tally);
        return op instanceof Write.OfUser ofUser
                ? new Answers.Receipt(
                        summary,
                        rules.show(result.stance()),
                        ofUser.user(),
                        result.outcome().isChange(),
                        result.outcome() == WriteOutcome.SUPERSEDED ? true : null,
                        null)
                : new Answers.View(
                        summary,
                        null,
                        null,
                        tally.owner(),
                        null,
                        tally.attributes().parent(),
                        tally.attributes().scope());
    }

    /** A batch's ops on one resource, and their places in the batch. */
    private static final class OpGroup {
        final List<Integer> places = new ArrayList<>();
        final List<Write.OnResource> ops = new ArrayList<>();

        void add(int place, Write.OnResource op) {
            places.add(place);
            ops.add(op);
        }
    }
}
