package dev.plaudit.internal.redis.connection;

/** The earliest that a server's clock can be at a moment of this process, from its answers to TIME. */
final class RedisClock {
    /** What an estimate loses with each new answer, since the two clocks do not run alike. */
    private static final long DRIFT_MICROS = 250;

    private long offsetMicros = Long.MAX_VALUE;

    /** Keeps the best estimate so far, unless this answer contradicts it. */
    void observe(long serverMicros, long sentNanos, long receivedNanos) {
        long least = serverMicros - receivedNanos / 1000;
        long most = serverMicros - sentNanos / 1000;
        offsetMicros = offsetMicros > most ? least : Math.max(offsetMicros - DRIFT_MICROS, least);
    }

    long earliestAt(long nanos) {
        return nanos / 1000 + offsetMicros;
    }
}
