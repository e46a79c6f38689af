package dev.plaudit.internal.tools.importer;

import java.time.Duration;

/** The pauses between tries of one request: growing, and bounded in all from its first failure on. */
final class Patience {
    private static final long MAX_PAUSE_MILLIS = 2_000;

    private final Duration limit;
    private long pauseMillis;
    private long firstFailure;

    Patience(Duration limit) {
        this.limit = limit;
    }

    /** Returns when it is time for another try, or throws with the cause of the last failure. */
    void pause(String cause) {
        if (pauseMillis == 0) {
            firstFailure = System.nanoTime();
        }
        if (Duration.ofNanos(System.nanoTime() - firstFailure).compareTo(limit) >= 0) {
            throw new TransferException(cause + " (still so after " + limit.toSeconds() + " s; see --retry-for)");
        }
        pauseMillis = Math.min(2 * pauseMillis + 50, MAX_PAUSE_MILLIS);
        try {
            Thread.sleep(pauseMillis);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new TransferException("interrupted");
        }
    }
}
