package dev.plaudit.internal.runtime.status;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;

/** Counts the verticles of one kind, so that those they depend on can stop after them. */
public final class VerticleCounter {
    private final Promise<Void> none = Promise.promise();
    private int count;

    public synchronized void started() {
        count++;
    }

    public synchronized void stopped() {
        if (--count == 0) {
            none.tryComplete();
        }
    }

    /** Completes on the caller's context. */
    public synchronized Future<Void> allStopped(Context context) {
        return count == 0
                ? succeededFuture()
                : Future.fromCompletionStage(none.future().toCompletionStage(), context);
    }
}
