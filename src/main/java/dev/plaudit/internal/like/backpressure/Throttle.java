package dev.plaudit.internal.like.backpressure;

import dev.plaudit.model.Problem;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Gives writers turns while the flush lags, so that it catches up. The further behind it is, the longer each turn. */
final class Throttle {

    private static final double FIRST_TURN_NANOS = 5_000;
    private static final double DOUBLING_MILLIS = 75;
    private static final double MAX_TURN_NANOS = 200_000;
    private static final long MAX_WAIT_NANOS = 2_000_000_000L;

    /** If even the longest waits let the flush fall this far behind, writers who would have to wait so long are refused. */
    private static final long MAX_EXCESS_MILLIS = 5000;

    /** A flush that has got nowhere for this long is an outage, which slowing writers would not help. */
    private static final long STALL_NANOS = 2_000_000_000L;

    private final long allowedLagMillis;
    private final LongSupplier clock;
    private long excessMillis;
    private long flushed;
    private long progressed;
    private long turnNanos;
    private long nextTurn;

    /** @param clock in nanoseconds */
    Throttle(Duration allowedLag, LongSupplier clock) {
        this.allowedLagMillis = allowedLag.toMillis();
        this.clock = clock;
        this.progressed = clock.getAsLong();
        this.nextTurn = progressed;
    }

    /** @param flushedSoFar any number that changes when the flush gets on */
    void observe(long lagMillis, long flushedSoFar) {
        long now = clock.getAsLong();
        if (flushed != flushedSoFar) {
            flushed = flushedSoFar;
            progressed = now;
        }
        excessMillis = lagMillis - allowedLagMillis;
        if (excessMillis <= 0 || now - progressed > STALL_NANOS) {
            lift();
        } else {
            turnNanos = (long) Math.min(MAX_TURN_NANOS, FIRST_TURN_NANOS * Math.pow(2, excessMillis / DOUBLING_MILLIS));
        }
    }

    void lift() {
        turnNanos = 0;
        nextTurn = clock.getAsLong();
    }

    /** Books a turn for so many ops, and answers with the milliseconds until it comes.  */
    long book(int ops) {
        if (turnNanos == 0) {
            return 0;
        }
        long now = clock.getAsLong();
        long wait = Math.min(Math.max(0, nextTurn - now), MAX_WAIT_NANOS);
        if (wait == MAX_WAIT_NANOS && excessMillis > MAX_EXCESS_MILLIS) {
            throw Problem.unavailable("likes are arriving faster than MySQL can take them");
        }
        nextTurn = now + wait + ops * turnNanos;
        return wait / 1_000_000;
    }
}
