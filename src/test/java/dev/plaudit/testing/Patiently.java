package dev.plaudit.testing;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Waits that end as soon as they can, and outlast a busy machine. */
public final class Patiently {
    private Patiently() {}

    public static ConditionFactory awaiting(String what) {
        return await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofSeconds(90));
    }
}
