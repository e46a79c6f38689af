package dev.plaudit.internal.like.backpressure;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Function;

/** Bounds the work that one like verticle has in hand, and so every queue behind it. */
public final class Admission {
    /** In the units of {@link Request#weight}. */
    private static final int MAX_WEIGHT = 100_000;

    /** Batches and admin calls cannot take it all, so single likes and small pages still get through. */
    private static final int MAX_FOR_HEAVY = 90_000;

    private static final int LIGHT = 100;

    private final Promise<Void> drained = Promise.promise();
    private int weight;
    private boolean closed;

    public Future<?> admit(Request request, Function<Request, Future<?>> work) {
        int more = request.weight();
        if (closed || weight + more > (more > LIGHT ? MAX_FOR_HEAVY : MAX_WEIGHT)) {
            return failedFuture(Problem.unavailable(
                    closed ? "the node is stopping" : "the service has more load than it can take"));
        }
        weight += more;
        return Futures.attempt(() -> work.apply(request)).onComplete(answered -> {
            weight -= more;
            checkDrained();
        });
    }

    /** Completes when the last request has been answered. */
    public Future<Void> close() {
        closed = true;
        checkDrained();
        return drained.future();
    }

    private void checkDrained() {
        if (closed && weight == 0) {
            drained.tryComplete();
        }
    }
}
