package dev.plaudit.internal.http.limits;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.RefusalLog;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Bounds the memory that a node's subscriptions take. One client address may have three quarters of it, which is room
 * for all visitors where they come through one proxy, and leaves some for the others where they do not. Safe for any thread.
 */
public final class SubscriptionBudget {
    /** What one takes besides its id, if no other socket watches the same resource. */
    private static final int OVERHEAD_BYTES = 450;

    private final long maxBytes;
    private final RefusalLog refusals;
    private final Map<Caller.Address, Long> bytesByAddress = new HashMap<>();
    private long bytes;

    public SubscriptionBudget(long maxBytes, RefusalLog refusals) {
        this.maxBytes = maxBytes;
        this.refusals = refusals;
    }

    /** Throws a 503 if there is no room for them all. */
    public synchronized void reserve(Caller.Address address, List<Resource> resources) {
        long more = bytesOf(resources);
        if (bytes + more > maxBytes || bytesByAddress.getOrDefault(address, 0L) + more > maxBytes / 4 * 3) {
            refusals.report(RefusalLog.RefusalKind.SUBSCRIPTIONS_FULL);
            throw Problem.unavailable("this node has as many subscriptions as its memory allows");
        }
        add(address, more);
    }

    public synchronized void release(Caller.Address address, List<Resource> resources) {
        add(address, -bytesOf(resources));
    }

    private void add(Caller.Address address, long more) {
        if (more != 0) {
            bytes += more;
            bytesByAddress.merge(address, more, (held, gain) -> held + gain == 0 ? null : held + gain);
        }
    }

    private static long bytesOf(List<Resource> resources) {
        return resources.stream()
                .mapToLong(each ->
                        OVERHEAD_BYTES + (long) Character.BYTES * each.id().length())
                .sum();
    }
}
