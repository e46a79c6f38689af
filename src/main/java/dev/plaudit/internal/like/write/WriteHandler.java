package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.rules.Author;
import dev.plaudit.internal.rules.Decision;
import dev.plaudit.internal.rules.OpResult;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.rules.WriteResult;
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
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks callers' writes, has them decided, and makes the answers. */
public final class WriteHandler {
    /** A batch of more ops waits in other queues than single likes. */
    private static final int MAX_SMALL_BATCH = 20;

    private static final Set<Write.Attribute> GUARDING =
            Set.of(Write.Attribute.LOCKED, Write.Attribute.SCOPE, Write.Attribute.TRASHED);

    private record Writer(Resource resource, @Nullable String user) {}

    private final LikeWriter writer;
    private final DailyLimits daily;
    private final BacklogTracker backlog;
    private final FlushBarrier barrier;
    private final TypeCatalog types;

    /** A write that waits for a load or a turn is not overtaken by the same user's next. */
    private final KeyedSequence<Writer> inOrder = new KeyedSequence<>();

    public WriteHandler(
            LikeWriter writer, DailyLimits daily, BacklogTracker backlog, FlushBarrier barrier, TypeCatalog types) {
        this.writer = writer;
        this.daily = daily;
        this.backlog = backlog;
        this.barrier = barrier;
        this.types = types;
    }

    public Future<Object> single(WriteCommand command, CallContext context) {
        Write.OnResource op = checked(command.write());
        Author author = new Author(command.origin(), context.requester(), true);
        Writer key = new Writer(op.resource(), op instanceof Write.OfUser write ? write.user() : null);
        return inOrder.run(
                        key,
                        () -> backlog.turn(1, false)
                                .compose(turn -> write(List.of(op), author, false, context.deadline())))
                .compose(charged -> {
                    Object answer =
                            answer(command.write(), charged.written().results().get(0), charged.remainingToday());
                    return answer instanceof Answers.Failure failure
                            ? failedFuture(failure.error())
                            : confirmed(
                                    command.durable() || isAlwaysDurable(op),
                                    charged.written().written(),
                                    context.deadline(),
                                    answer);
                });
    }

    public Future<Answers.Results> batch(BatchCommand batch, CallContext context) {
        List<Write> writes = batch.ops();
        Author author = new Author(batch.origin(), context.requester(), true);
        Object[] answers = new Object[writes.size()];
        Map<Integer, Write.OnResource> ops = new LinkedHashMap<>();
        for (int n = 0; n < writes.size(); n++) {
            try {
                ops.put(n, checked(writes.get(n)));
            } catch (Problem problem) {
                answers[n] = new Answers.Failure(problem);
            }
        }
        boolean large = writes.size() > MAX_SMALL_BATCH;
        Set<Checkpoint> written = new HashSet<>();
        Function<List<Integer>, Future<?>> writeGroup =
                places -> write(places.stream().map(ops::get).toList(), author, large, context.deadline())
                        .onSuccess(charged -> {
                            written.addAll(charged.written().written());
                            for (int i = 0; i < places.size(); i++) {
                                answers[places.get(i)] = answer(
                                        writes.get(places.get(i)),
                                        charged.written().results().get(i),
                                        charged.remainingToday());
                            }
                        });
        // A daily limit is spent in the order of the ops, so they take turns.
        boolean isLimited = ops.values().stream().anyMatch(op -> daily.applyTo(op, author));
        boolean durable = batch.durable() || writes.stream().anyMatch(WriteHandler::isAlwaysDurable);
        return backlog.turn(writes.size(), large)
                .compose(turn -> isLimited
                        ? Futures.sequentially(ops.keySet(), n -> writeGroup.apply(List.of(n)))
                        : Future.all(placesByResource(ops).stream()
                                        .map(writeGroup)
                                        .toList())
                                .<Void>mapEmpty())
                .compose(decided -> written.isEmpty() && !ops.isEmpty()
                        ? failedFuture(((Answers.Failure)
                                        answers[ops.keySet().iterator().next()])
                                .error())
                        : confirmed(durable, written, context.deadline(), new Answers.Results(List.of(answers))));
    }

    private static Collection<List<Integer>> placesByResource(Map<Integer, Write.OnResource> ops) {
        Map<Resource, List<Integer>> places = new LinkedHashMap<>();
        ops.forEach((place, op) -> places.computeIfAbsent(op.resource(), first -> new ArrayList<>())
                .add(place));
        return places.values();
    }

    /** An op that a daily limit applies to comes alone. */
    private Future<DailyLimits.Charged> write(
            List<Write.OnResource> ops, Author author, boolean large, Deadline deadline) {
        if (!daily.applyTo(ops.get(0), author)) {
            return writer.write(ops, author, large, deadline).map(written -> new DailyLimits.Charged(written, null));
        }
        return daily.charge((Write.OfUser) ops.get(0), author, as -> writer.write(ops, as, large, deadline))
                .otherwise(failure -> new DailyLimits.Charged(
                        new LikeWriter.Written(List.of(new Decision.Refusal(Problem.of(failure))), List.of()), null));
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

    /** What keeps users out must hold even if Redis loses its data. */
    private static boolean isAlwaysDurable(Write write) {
        return write instanceof Write.SetAttributes set && !Collections.disjoint(set.named(), GUARDING);
    }

    private <T> Future<T> confirmed(boolean durable, Collection<Checkpoint> written, Deadline deadline, T answer) {
        return durable && !written.isEmpty()
                ? barrier.durable(written, deadline).map(answer)
                : succeededFuture(answer);
    }

    private Object answer(Write write, OpResult outcome, @Nullable Integer remainingToday) {
        if (!(outcome instanceof WriteResult result)) {
            return new Answers.Failure(((Decision.Refusal) outcome).problem());
        }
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
                        result.outcome() == Outcome.SUPERSEDED ? true : null,
                        remainingToday)
                : new Answers.View(
                        summary,
                        null,
                        null,
                        tally.owner(),
                        null,
                        tally.attributes().parent(),
                        tally.attributes().scope());
    }
}
