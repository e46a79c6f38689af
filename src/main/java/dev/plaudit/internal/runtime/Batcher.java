package dev.plaudit.internal.runtime;

import dev.plaudit.internal.runtime.telemetry.Tracing;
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
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Gathers the questions that arrive in one event-loop turn, or while a call is out, and asks them in one call. A batch
 * so grows with the load, and a lone request never waits. Its queue is bounded by what the verticle admits.
 *
 * <p>Every call has a fixed cost, so with a server that is near, the next waits for the last unless it is full:
 * the server then works on one batch while this thread answers the other. With a server that is far, calls go out evenly
 * spread over the round trip. On a busy event loop, a call that few of the requests need, such as a load from MySQL,
 * goes out at most every 10 ms. Confined to one context.
 */
public final class Batcher<Q, A> {
    /** Longer than this, and nobody is waiting for the answer any more. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(4);

    private static final long NEAR_NANOS = 4_000_000;

    /** How long a call to a near server may take before the next goes out all the same. */
    private static final long SLOW_CALL_NANOS = 10_000_000;

    /** How quickly the fastest round trip is forgotten: it grows by this fraction of each slower one's excess. */
    private static final int FORGETTING = 64;

    private record QueuedQuestion<Q, A>(Q question, Promise<A> answer, long askedNanos) {}

    /**
     * @param calls how many may be out at once
     * @param weight at which a batch takes no further question
     */
    public record Limits<Q>(int calls, int weight, ToIntFunction<Q> weigher) {}

    private final Context context;
    private final TurnSize turn;
    private final Limits<Q> limits;
    private final Function<List<Q>, Future<List<A>>> call;
    private final Queue<QueuedQuestion<Q, A>> queue = new ArrayDeque<>();
    private int queuedWeight;
    private int callsOut;
    private boolean sendsThisTurn;
    private boolean timerIsSet;
    private long lastSentNanos;
    private long fastestNanos = Long.MAX_VALUE;

    /** @param call answers the questions in their order */
    public Batcher(Context context, Limits<Q> limits, Function<List<Q>, Future<List<A>>> call) {
        this.context = context;
        this.turn = TurnSize.of(context);
        this.limits = limits;
        this.call = call;
    }

    /** One call, begun after they asked, answers everyone who is waiting. It is told how many they are. */
    public static <A> Supplier<Future<A>> shared(Context context, IntFunction<Future<A>> call) {
        return shared(context, 1, call);
    }

    /** The same, with so many calls out at once. */
    public static <A> Supplier<Future<A>> shared(Context context, int calls, IntFunction<Future<A>> call) {
        Batcher<Boolean, A> batcher = new Batcher<>(
                context,
                new Limits<>(calls, 1, waiter -> 0),
                waiters -> call.apply(waiters.size()).map(answer -> Collections.nCopies(waiters.size(), answer)));
        return () -> batcher.ask(true);
    }

    public Future<A> ask(Q question) {
        Promise<A> answer = Tracing.promise();
        queue.add(new QueuedQuestion<>(question, answer, System.nanoTime()));
        queuedWeight += limits.weigher.applyAsInt(question);
        if (mayGoAtOnce() || !timerIsSet) {
            schedule();
        }
        return answer.future();
    }

    private boolean mayGoAtOnce() {
        return callsOut == 0 ? !servesFew() : callsOut == 1 && queuedWeight >= limits.weight;
    }

    /** Those who wait are then so small a share that the others keep the loop busy. A shared call is never held back. */
    private boolean servesFew() {
        return 3 * queue.size() < turn.requests() && queuedWeight < limits.weight / 4;
    }

    private void schedule() {
        if (sendsThisTurn || callsOut >= limits.calls || queue.isEmpty()) {
            return;
        }
        long spacing = fastestNanos < NEAR_NANOS || callsOut == 0
                ? SLOW_CALL_NANOS
                : Math.min(SLOW_CALL_NANOS, fastestNanos / limits.calls);
        long wait = mayGoAtOnce() ? 0 : lastSentNanos + spacing - System.nanoTime();
        if (wait <= 0) {
            sendsThisTurn = true;
            context.runOnContext(endOfTurn -> send());
        } else if (!timerIsSet) {
            timerIsSet = true;
            context.owner().timer(wait, TimeUnit.NANOSECONDS).onSuccess(due -> {
                timerIsSet = false;
                schedule();
            });
        }
    }

    private void send() {
        List<QueuedQuestion<Q, A>> batch = take();
        sendsThisTurn = false;
        if (batch.isEmpty()) {
            return;
        }
        List<Q> questions = new ArrayList<>(batch.size());
        batch.forEach(queued -> questions.add(queued.question));
        long sent = System.nanoTime();
        lastSentNanos = sent;
        callsOut++;
        Futures.attempt(() -> call.apply(questions)).onComplete(outcome -> {
            long took = System.nanoTime() - sent;
            fastestNanos = took < fastestNanos ? took : fastestNanos + (took - fastestNanos) / FORGETTING;
            callsOut--;
            schedule();
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i)
                        .answer
                        .complete(outcome.succeeded() ? outcome.result().get(i) : null, outcome.cause());
            }
        });
        schedule();
    }

    private List<QueuedQuestion<Q, A>> take() {
        long oldest = System.nanoTime() - MAX_WAIT.toNanos();
        while (!queue.isEmpty() && queue.element().askedNanos - oldest < 0) {
            removeFirst().answer.fail(Problem.unavailable("the service has more load than it can take"));
        }
        List<QueuedQuestion<Q, A>> batch = new ArrayList<>();
        int weightToLeave = queuedWeight - limits.weight;
        while (queuedWeight > weightToLeave && !queue.isEmpty()) {
            batch.add(removeFirst());
        }
        return batch;
    }

    private QueuedQuestion<Q, A> removeFirst() {
        queuedWeight -= limits.weigher.applyAsInt(queue.element().question);
        return queue.remove();
    }
}
