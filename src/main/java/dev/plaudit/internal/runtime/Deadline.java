package dev.plaudit.internal.runtime;

import java.time.Duration;

/** A moment on the monotonic clock. */
public record Deadline(long nanos) {

    public static Deadline after(Duration span) {
        return new Deadline(System.nanoTime() + span.toNanos());
    }

    public boolean hasPassed() {
        return System.nanoTime() - nanos >= 0;
    }

    /** Zero once it has passed. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
    }

    public Deadline minus(Duration span) {
        return new Deadline(nanos - span.toNanos());
    }

    public Deadline orEarlier(Deadline other) {
        return other.nanos - nanos < 0 ? other : this;
    }
}
