package dev.plaudit.internal.runtime;

import dev.plaudit.model.Problem;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Gathers the questions that arrive in one event-loop turn, or while the last call is out, and asks them in one call.
 * A batch so grows with the load, and a lone question never waits. Its queue is bounded by what the verticle admits.
 *
 * <p>Confined to one context.
 */
public final class Batcher<Q, A> {
    /** Longer than this, and nobody is waiting for the answer any more. */
    private static final Duration SHELF_LIFE = Duration.ofSeconds(4);

    private record Waiting<Q, A>(Q question, Promise<A> answer, Deadline deadline) {}

    private final Context context;
    private final Limits<Q> limits;
    private final Function<List<Q>, Future<List<A>>> call;
    private final Queue<Waiting<Q, A>> queue = new ArrayDeque<>();
    private int callsOut;
    private boolean scheduled;

    /**
     * @param calls how many may be out at once
     * @param weight at which a batch takes no further question
     */
    public record Limits<Q>(int calls, int weight, ToIntFunction<Q> weigher) {}

    /** @param call answers the questions in their order */
    public Batcher(Context context, Limits<Q> limits, Function<List<Q>, Future<List<A>>> call) {
        this.context = context;
        this.limits = limits;
        this.call = call;
    }

    /** One call, begun after they asked, answers everyone who is waiting. It is told how many they are. */
    public static <A> Supplier<Future<A>> shared(Context context, IntFunction<Future<A>> call) {
        Batcher<Boolean, A> batcher = new Batcher<>(
                context,
                new Limits<>(1, 1, waiter -> 0),
                waiters -> call.apply(waiters.size()).map(answer -> Collections.nCopies(waiters.size(), answer)));
        return () -> batcher.ask(true);
    }

    public Future<A> ask(Q question) {
        Promise<A> answer = Promise.promise();
        queue.add(new Waiting<>(question, answer, Deadline.after(SHELF_LIFE)));
        schedule();
        return answer.future();
    }

    private void schedule() {
        if (!scheduled && callsOut < limits.calls && !queue.isEmpty()) {
            scheduled = true;
            context.runOnContext(endOfTurn -> send());
        }
    }

    private void send() {
        List<Waiting<Q, A>> batch = take();
        scheduled = false;
        if (batch.isEmpty()) {
            return;
        }
        List<Q> questions = new ArrayList<>(batch.size());
        batch.forEach(waiting -> questions.add(waiting.question));
        callsOut++;
        Futures.attempt(() -> call.apply(questions)).onComplete(outcome -> {
            callsOut--;
            schedule();
            for (int i = 0; i < batch.size(); i++) {
                if (outcome.succeeded()) {
                    batch.get(i).answer.complete(outcome.result().get(i));
                } else {
                    batch.get(i).answer.fail(outcome.cause());
                }
            }
        });
        schedule();
    }

    private List<Waiting<Q, A>> take() {
        while (!queue.isEmpty() && queue.element().deadline.hasPassed()) {
            queue.remove().answer.fail(Problem.unavailable("the service has more load than it can take"));
        }
        List<Waiting<Q, A>> batch = new ArrayList<>();
        for (int weight = 0; weight < limits.weight && !queue.isEmpty(); ) {
            weight += limits.weigher.applyAsInt(queue.element().question);
            batch.add(queue.remove());
        }
        return batch;
    }
}
