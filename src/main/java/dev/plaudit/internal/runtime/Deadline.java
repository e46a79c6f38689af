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
}
