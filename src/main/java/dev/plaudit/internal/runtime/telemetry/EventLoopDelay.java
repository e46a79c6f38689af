package dev.plaudit.internal.runtime.telemetry;

import io.micrometer.core.instrument.Timer;
import io.vertx.core.Vertx;
import java.util.concurrent.TimeUnit;

/** Measures how late a verticle's timers fire, which is how long any of its work waits for the event loop. */
public final class EventLoopDelay {
    private static final long PERIOD_MILLIS = 100;

    private EventLoopDelay() {}

    /** Until the calling verticle is undeployed. */
    public static void watch(Vertx vertx, Timer delays) {
        long dueNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PERIOD_MILLIS);
        vertx.setTimer(PERIOD_MILLIS, fired -> {
            delays.record(Math.max(0, System.nanoTime() - dueNanos), TimeUnit.NANOSECONDS);
            watch(vertx, delays);
        });
    }
}
