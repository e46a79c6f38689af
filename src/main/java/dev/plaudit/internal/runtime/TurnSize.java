package dev.plaudit.internal.runtime;

import io.vertx.core.Context;
import java.time.Duration;

/**
 * The most requests that a verticle has lately been handed in one event-loop turn. It is 1 unless many callers keep the loop
 * busy, and those who only wait do not raise it. Confined to the verticle's context.
 */
public final class TurnSize {
    private static final Duration LATELY = Duration.ofMillis(20);

    private int requests;
    private Deadline expiry = Deadline.after(Duration.ZERO);

    private TurnSize() {}

    public static TurnSize of(Context context) {
        TurnSize known = context.get(TurnSize.class);
        if (known == null) {
            known = new TurnSize();
            context.put(TurnSize.class, known);
        }
        return known;
    }

    public void record(int arrived) {
        if (arrived >= requests()) {
            requests = arrived;
            expiry = Deadline.after(LATELY);
        }
    }

    int requests() {
        return expiry.hasPassed() ? 1 : requests;
    }
}
