package dev.plaudit.internal.http.limits;

import dev.plaudit.internal.auth.RefusalLog;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Bounds what connections buffer, as their {@link ConnectionMeter}s report it. When the node's budget is spent it closes
 * the connections that have gone longest without progress, and it closes any that makes none for 30 s.
 *
 * <p>Each HTTP verticle has one, confined to its thread. They share only the count of bytes.
 */
public final class BufferBudget {
    static final Duration TIMEOUT = Duration.ofSeconds(30);

    /** What a connection may buffer without drawing on the budget. */
    static final int FREE_BYTES = 16 << 10;

    private record HeldBytes(long bytes, long sinceNanos) {}

    private final long maxBytes;
    private final AtomicLong bytesOnThisNode;
    private final RefusalLog refusals;
    private final LongSupplier nanoClock;

    /** Only connections that buffer something, the one with the oldest progress first. */
    private final Map<ConnectionMeter, HeldBytes> holdings = new LinkedHashMap<>();

    public BufferBudget(long maxBytes, AtomicLong bytesOnThisNode, RefusalLog refusals, LongSupplier nanoClock) {
        this.maxBytes = maxBytes;
        this.bytesOnThisNode = bytesOnThisNode;
        this.refusals = refusals;
        this.nanoClock = nanoClock;
    }

    /** To be called about every second. */
    public void closeStalledConnections() {
        for (ConnectionMeter meter : List.copyOf(holdings.keySet())) {
            meter.report();
            HeldBytes holding = holdings.get(meter);
            if (holding != null
                    && nanoClock.getAsLong() - holding.sinceNanos >= TIMEOUT.toNanos()
                    && meter.isWaitingForClient()) {
                close(meter, RefusalLog.RefusalKind.TOO_SLOW);
            }
        }
    }

    void update(ConnectionMeter meter, long bufferedBytes, boolean progressed) {
        long bytes = Math.max(0, bufferedBytes - FREE_BYTES);
        HeldBytes before = progressed ? holdings.remove(meter) : holdings.get(meter);
        holdings.put(
                meter, new HeldBytes(bytes, before == null || progressed ? nanoClock.getAsLong() : before.sinceNanos));
        long growth = bytes - (before == null ? 0 : before.bytes);
        if (bytesOnThisNode.addAndGet(growth) > maxBytes && growth > 0) {
            makeRoom();
        }
    }

    void remove(ConnectionMeter meter) {
        HeldBytes holding = holdings.remove(meter);
        if (holding != null) {
            bytesOnThisNode.addAndGet(-holding.bytes);
        }
    }

    private void makeRoom() {
        while (bytesOnThisNode.get() > maxBytes) {
            Optional<ConnectionMeter> slowest = holdings.entrySet().stream()
                    .filter(each -> each.getValue().bytes > 0)
                    .map(Map.Entry::getKey)
                    .findFirst();
            if (slowest.isEmpty()) {
                return;
            }
            close(slowest.get(), RefusalLog.RefusalKind.BUFFERS_FULL);
        }
    }

    private void close(ConnectionMeter meter, RefusalLog.RefusalKind reason) {
        refusals.report(reason);
        remove(meter);
        meter.abort();
    }
}
