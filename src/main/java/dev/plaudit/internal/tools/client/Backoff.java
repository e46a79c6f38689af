package dev.plaudit.internal.tools.client;

import java.time.Duration;

/** Exponential backoff for one request, with a time limit that counts from its first failure. */
public final class Backoff {
    private static final long MAX_PAUSE_MILLIS = 2_000;

    private final Duration timeout;
    private long pauseMillis;
    private long firstFailure;

    Backoff(Duration timeout) {
        this.timeout = timeout;
    }

    /** Returns when it is time for another try, or throws with the cause of the last failure. */
    public void pause(String cause) {
        if (pauseMillis == 0) {
            firstFailure = System.nanoTime();
        }
        if (Duration.ofNanos(System.nanoTime() - firstFailure).compareTo(timeout) >= 0) {
            throw new CommandException(cause + " (still so after " + timeout.toSeconds() + " s; see --retry-for)");
        }
        pauseMillis = Math.min(2 * pauseMillis + 50, MAX_PAUSE_MILLIS);
        try {
            Thread.sleep(pauseMillis);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CommandException("interrupted");
        }
    }
}
