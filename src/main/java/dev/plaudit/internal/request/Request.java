package dev.plaudit.internal.request;

import dev.plaudit.model.Resource;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Something a caller asks for, already checked. Every transport parses into these, and they cross the bus as they are. */
public sealed interface Request permits Command, Query, ReportQuery {
    /** Leaves half a second of the promised five for the network. */
    Duration DEFAULT_TIMEOUT = Duration.ofMillis(4500);

    /**
     * The one resource that it is about, if it has one. A record with a component of this name has it by itself, and is
     * answered only if the caller may reach that resource.
     */
    default @Nullable Resource resource() {
        return null;
    }

    /** How long the answer may take before it is a 503. */
    default Duration timeout() {
        return DEFAULT_TIMEOUT;
    }

    /** About how many likes it touches. A node's load is counted in this unit. */
    default int weight() {
        return 1;
    }
}
