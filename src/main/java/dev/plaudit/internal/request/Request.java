package dev.plaudit.internal.request;

import java.time.Duration;

/** Something a caller asks for, already checked. Every transport parses into these, and they cross the bus as they are. */
public sealed interface Request permits Command, Query, ReportQuery {
    /** Leaves half a second of the promised five for the network. */
    Duration DEFAULT_TIMEOUT = Duration.ofMillis(4500);

    /** How long the answer may take before it is a 503. */
    default Duration timeout() {
        return DEFAULT_TIMEOUT;
    }

    /** About how many likes it touches. A node's load is counted in this unit. */
    default int weight() {
        return 1;
    }
}
