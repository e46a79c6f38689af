package dev.plaudit.internal.runtime;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.runtime.status.FailureLog;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Work that runs on a timer, or sooner when asked, and never twice at once. Confined to one context. */
public final class PeriodicTask {
    private final Vertx vertx;
    private final Supplier<Future<Boolean>> step;
    private final Consumer<Throwable> onFailure;
    private final long timer;
    private Future<Void> running = succeededFuture();
    private boolean wanted;
    private boolean stopped;

    /**
     * @param step answers whether to run again at once; after a failure it waits for the timer
     * @param onFailure usually {@link FailureLog#ofTask}
     */
    public PeriodicTask(Vertx vertx, Duration period, Supplier<Future<Boolean>> step, Consumer<Throwable> onFailure) {
        this.vertx = vertx;
        this.step = step;
        this.onFailure = onFailure;
        this.timer = vertx.setPeriodic(Math.max(1, period.toMillis()), tick -> runSoon());
    }

    /** Now, or right after the run that is under way. */
    public void runSoon() {
        wanted = true;
        if (running.isComplete() && !stopped) {
            running = Futures.repeat(() -> {
                        wanted = false;
                        return stopped ? succeededFuture(false) : step.get().map(again -> again || wanted);
                    })
                    .onFailure(onFailure::accept);
        }
    }

    /** A step that is under way is the last. */
    public void stop() {
        stopped = true;
        vertx.cancelTimer(timer);
    }
}
