package dev.plaudit.internal.like.copy;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One like verticle's use of the {@link NodeCopy}, which it fills from what it has had to read. Confined to its context.
 *
 * <p>A reader calls {@link #find}, then {@link #catchUp}, and may then use what the summaries still say.
 */
public final class SummaryCopy {
    /** Without reads, it follows the journals for this long. It finds out at the next read whether it has missed changes. */
    private static final Duration FOLLOW = Duration.ofSeconds(2);

    /** How old an answer may be if the caller does not need it fresh. */
    private static final Duration STALE = Duration.ofSeconds(1);

    private final NodeCopy copy;
    private final JournalPoller journals;
    private final CopyLoader loader;
    private final Metrics metrics;
    private final BitSet partitionsRead = new BitSet();
    private long lastReadNanos;

    public SummaryCopy(NodeCopy copy, JournalPoller journals, CopyLoader loader, Metrics metrics) {
        this.copy = copy;
        this.journals = journals;
        this.loader = loader;
        this.metrics = metrics;
    }

    /** Null for each that it does not hold. */
    public @Nullable CopiedSummary[] find(List<Resource> resources) {
        return copy.find(resources);
    }

    /** Afterwards the summaries of these partitions hold every change that was acknowledged before, or have been dropped. */
    public Future<?> catchUp(BitSet partitions, boolean fresh) {
        partitionsRead.or(partitions);
        lastReadNanos = System.nanoTime();
        return journals.catchUp(partitions, fresh ? Duration.ZERO : STALE);
    }

    /**
     * Called with what had to be read from Redis. The first miss copies the tally, which costs nothing more. Only a summary
     * that is still there at the next gets its likers.
     */
    public void missed(Resource resource, @Nullable Viewer viewer, EntryReader.EntryState state) {
        CopiedSummary held = copy.find(resource);
        if (held == null) {
            if (copy.isOn() && !copy.add(resource, state.entry())) {
                loader.loadSummary(resource, state.entry().journalEnd().partition());
            }
        } else if (viewer != null && held.epoch() == state.entry().header().epoch()) {
            loader.learn(held, viewer, state);
        }
    }

    /** For the metrics: how many summaries of an answer came from here, and how many from Redis. */
    public void answered(int hits, int misses) {
        metrics.copyAnswered(hits, misses);
    }

    /** Called often, so that a reader who comes back soon has little to replay. */
    public Future<?> followIfInUse(Duration period) {
        if (System.nanoTime() - lastReadNanos > FOLLOW.toNanos()) {
            partitionsRead.clear();
        }
        return journals.catchUp(partitionsRead, period);
    }
}
