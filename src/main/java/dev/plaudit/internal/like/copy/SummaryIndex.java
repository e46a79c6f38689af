package dev.plaudit.internal.like.copy;

import dev.plaudit.model.Resource;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A shortcut to the summaries in the node's copy, with one slot for each hash and no collision chains. A feed page's lookups mostly wait
 * for memory, and here the processor can overlap them. It may lack any summary. Safe for any thread.
 */
final class SummaryIndex {
    /** About four slots for each summary that fits in the copy. */
    private static final int COPY_BYTES_PER_SLOT = 256;

    private static final int MAX_SLOTS = 1 << 24;

    private final AtomicReferenceArray<@Nullable CopiedSummary> slots;

    SummaryIndex(long copyBytes) {
        this.slots = new AtomicReferenceArray<>(
                Integer.highestOneBit((int) Math.min(1 + copyBytes / COPY_BYTES_PER_SLOT, MAX_SLOTS)));
    }

    /** Null for each that it lacks. The steps are separate loops, so that no read of memory waits for the one before. */
    @Nullable
    CopiedSummary[] find(List<Resource> resources) {
        int[] places = new int[resources.size()];
        for (int i = 0; i < places.length; i++) {
            places[i] = slot(resources.get(i));
        }
        @Nullable CopiedSummary[] found = new CopiedSummary[places.length];
        for (int i = 0; i < places.length; i++) {
            found[i] = slots.get(places[i]);
        }
        for (int i = 0; i < places.length; i++) {
            CopiedSummary held = found[i];
            if (held != null && !held.isOf(resources.get(i))) {
                found[i] = null;
            }
        }
        return found;
    }

    void put(CopiedSummary summary) {
        slots.set(slot(summary.resource()), summary);
        // Another thread may have dropped it since it was found, and looked for it here too early.
        if (summary.isDropped()) {
            remove(summary);
        }
    }

    void remove(CopiedSummary summary) {
        slots.compareAndSet(slot(summary.resource()), summary, null);
    }

    /** Ids are often consecutive numbers, whose hashes crowd together unless they are mixed. */
    private int slot(Resource resource) {
        return (int) ((resource.hashCode() * 0x9E3779B97F4A7C15L) >>> 32) & (slots.length() - 1);
    }
}
