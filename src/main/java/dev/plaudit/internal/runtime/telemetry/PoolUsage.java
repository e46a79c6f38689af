package dev.plaudit.internal.runtime.telemetry;

import java.util.concurrent.atomic.AtomicInteger;

/** The connections of a node's pools that have the same job, and the callers who wait for one. */
public record PoolUsage(AtomicInteger max, AtomicInteger inUse, AtomicInteger waiting) {
    public PoolUsage() {
        this(new AtomicInteger(), new AtomicInteger(), new AtomicInteger());
    }
}
