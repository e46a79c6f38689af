package dev.plaudit.internal.like.copy;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.EntryScript;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The summaries that this node is being asked for, which its like verticles share. It is bounded in bytes, and nothing in it
 * is needed: what is missing is read from Redis. Safe for any thread.
 */
public final class NodeCopy implements JournalFollower.JournalListener {
    /** No summary takes more than this share of the bytes. */
    private static final int MAX_SHARE = 4;

    private static final int LOOKUPS_PER_RECORDED_USE = 32;

    private final JournalFollower follower;
    private final TypeCatalog types;
    private final Metrics metrics;
    private final long maxBytes;
    private final Cache<Resource, CopiedSummary> summaries;
    private final Policy<Resource, CopiedSummary> policy;
    private final SummaryIndex index;

    /** Guarded by the follower's lock. */
    private final BitSet partitionsInUse = new BitSet();

    public NodeCopy(Settings settings, Metrics metrics) {
        this.types = new TypeCatalog(settings.types());
        this.follower = new JournalFollower(settings.partitions(), types);
        this.metrics = metrics;
        this.maxBytes = (long) settings.cache().localMegabytes() << 20;
        this.index = new SummaryIndex(maxBytes);
        this.summaries = Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .<Resource, CopiedSummary>weigher((resource, summary) -> summary.bytes())
                .evictionListener((resource, summary, cause) -> drop(requireNonNull(summary)))
                .executor(Runnable::run)
                .build();
        this.policy = summaries.policy();
        metrics.gauge("plaudit.copy.summaries", "Summaries in the node's copy", summaries::estimatedSize);
        metrics.gauge(
                "plaudit.copy.bytes",
                "What they take of cache.localMegabytes",
                () -> policy.eviction().orElseThrow().weightedSize().orElse(0));
        metrics.gauge("plaudit.copy.limit.bytes", "cache.localMegabytes", () -> maxBytes);
        follower.addListener(this);
    }

    public JournalFollower follower() {
        return follower;
    }

    @Override
    public void replayed(List<ResourceEdit> edits) {
        for (ResourceEdit edit : edits) {
            CopiedSummary summary = policy.getIfPresentQuietly(edit.resource());
            if (summary != null) {
                int bytes = summary.bytes();
                if (!summary.apply(edit)) {
                    remove(summary);
                } else if (summary.bytes() != bytes) {
                    weighAgain(summary);
                }
            }
        }
    }

    @Override
    public void restarted(int partition) {
        if (partitionsInUse.get(partition)) {
            partitionsInUse.clear(partition);
            metrics.copyRestarted();
            summaries.asMap().values().stream()
                    .filter(summary -> summary.partition() == partition)
                    .forEach(this::remove);
        }
    }

    boolean isOn() {
        return maxBytes > 0;
    }

    /** Whether a summary may take so many bytes. */
    boolean allows(long bytes) {
        return bytes <= maxBytes / MAX_SHARE;
    }

    /** Null for each that it does not hold. Telling the cache of a use costs more than the lookup, so it hears only of a sample. */
    @Nullable
    CopiedSummary[] find(List<Resource> resources) {
        boolean recordsUse = ThreadLocalRandom.current().nextInt(LOOKUPS_PER_RECORDED_USE) == 0;
        @Nullable CopiedSummary[] found = recordsUse ? new CopiedSummary[resources.size()] : index.find(resources);
        for (int i = 0; i < found.length; i++) {
            if (found[i] == null) {
                found[i] = recordsUse ? find(resources.get(i)) : indexed(policy.getIfPresentQuietly(resources.get(i)));
            }
        }
        return found;
    }

    /** The cache records this use. */
    @Nullable
    CopiedSummary find(Resource resource) {
        return indexed(summaries.getIfPresent(resource));
    }

    private @Nullable CopiedSummary indexed(@Nullable CopiedSummary summary) {
        if (summary != null) {
            index.put(summary);
        }
        return summary;
    }

    /** Answers false if the follower has passed that read of the entry, or has no place in its partition yet. */
    boolean add(Resource resource, EntryScript.CachedEntry entry) {
        // All keys share their type's string, so that comparing one reads less memory.
        Resource key = new Resource(resource.type().intern(), resource.id());
        return follower.ifNotPast(entry.journalEnd(), () -> {
            partitionsInUse.set(entry.journalEnd().partition());
            summaries
                    .asMap()
                    .putIfAbsent(
                            key, new CopiedSummary(key, entry.journalEnd(), entry.tally(), types.of(resource.type())));
        });
    }

    void weighAgain(CopiedSummary summary) {
        if (allows(summary.bytes())) {
            summaries.asMap().replace(summary.resource(), summary, summary);
        } else {
            remove(summary);
        }
    }

    private void remove(CopiedSummary summary) {
        drop(summary);
        summaries.asMap().remove(summary.resource(), summary);
    }

    private void drop(CopiedSummary summary) {
        summary.drop();
        index.remove(summary);
    }
}
