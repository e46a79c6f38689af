package dev.plaudit.internal.like.copy;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.cache.SnapshotScript;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The summaries that one like verticle is being asked for, each with a filter of its likers. It is bounded in bytes, and
 * nothing in it is needed: what is missing is read from Redis.
 *
 * <p>A reader calls {@link #find}, then {@link #catchUp}, and may then use what is still current.
 */
public final class SummaryCopy implements JournalFollower.JournalListener {
    private static final int IDLE_SECONDS = 300;

    /** Without reads, it follows the journals for this long. It finds out at the next read whether it has missed changes. */
    private static final int FOLLOW_SECONDS = 5;

    /** A summary whose likers Redis did not know is copied again after this long, if a viewer is asked about. */
    private static final int RETRY_SECONDS = 5;

    /** While it is full, this share of it makes room each second, if nobody has just read it. */
    private static final int EVICTED_ONE_IN = 50;

    private static final int MAX_PENDING = 10_000;
    private static final int SNAPSHOTS_PER_CALL = 200;

    /** How old an answer may be if the caller does not need it fresh. */
    private static final Duration STALE = Duration.ofSeconds(1);

    private final JournalFollower follower;
    private final TypeCatalog types;
    private final NodeState node;
    private final long maxBytes;
    private final Function<Resource, Future<Optional<SnapshotScript.Snapshot>>> snapshots;
    private final SummaryTable summaries = new SummaryTable();
    private final Set<Resource> pending = new HashSet<>();

    /** The hashes of resources that have missed lately. Copying one costs more than reading it, so it takes two misses. */
    private final int[] missed = new int[1 << 17];

    private final BitSet partitionsInUse = new BitSet();
    private long bytes;
    private int now;
    private int lastRead = -FOLLOW_SECONDS;
    private boolean wasFull;

    /** @param maxBytes 0 turns it off */
    public SummaryCopy(RedisStore redis, JournalFollower follower, TypeCatalog types, long maxBytes, NodeState node) {
        this.follower = follower;
        this.types = types;
        this.maxBytes = maxBytes;
        this.node = node;
        node.metrics().copyMayTake(maxBytes);
        SnapshotScript script = new SnapshotScript(redis);
        this.snapshots = redis.batched(
                "redis read_snapshots",
                redis::partition,
                new Batcher.Limits<>(1, SNAPSHOTS_PER_CALL, resource -> 1),
                resources -> {
                    BitSet partition = new BitSet();
                    partition.set(redis.partition(resources.get(0)));
                    // The follower needs a place before the snapshot is taken, or changes could fall between the two.
                    return follower.catchUp(partition, Duration.ZERO)
                            .compose(placed -> script.read(resources))
                            .onSuccess(found -> {
                                for (int r = 0; r < found.size(); r++) {
                                    Resource resource = resources.get(r);
                                    found.get(r).ifPresent(snapshot -> install(resource, snapshot));
                                }
                            });
                });
        follower.addListener(this);
    }

    /** Null for each that it does not hold. */
    public @Nullable CopiedSummary[] find(List<Resource> resources) {
        @Nullable CopiedSummary[] found = summaries.getAll(resources);
        for (CopiedSummary summary : found) {
            if (summary != null) {
                summary.lastRead = now;
                lastRead = now;
            }
        }
        return found;
    }

    /** Afterwards the summaries of these partitions hold every change that was acknowledged before, or have been dropped. */
    public Future<?> catchUp(BitSet partitions, boolean fresh) {
        return follower.catchUp(partitions, fresh ? Duration.ZERO : STALE);
    }

    /** Called after a resource had to be read from Redis. If that keeps happening, it is copied. */
    public void missed(Resource resource) {
        CopiedSummary held = summaries.get(resource);
        if (maxBytes == 0 || (held != null && (held.knowsLikers() || now - held.copiedAt < RETRY_SECONDS))) {
            return;
        }
        int hash = resource.hashCode() * 0x9E3779B9;
        int slot = (hash >>> 8) % missed.length;
        if (missed[slot] != hash) {
            missed[slot] = hash;
        } else if (held == null && isFullOncePendingArrive()) {
            wasFull = true;
        } else if (pending.size() < MAX_PENDING && pending.add(resource)) {
            snapshots
                    .apply(resource)
                    .onComplete(done -> pending.remove(resource))
                    .onFailure(node.failures().ofTask("copy")::accept);
        }
    }

    /** For the metrics: how many summaries of an answer came from here, and how many from Redis. */
    public void answered(int hits, int misses) {
        node.metrics().copyAnswered(hits, misses);
    }

    /** Called often, so that a reader who comes back soon has little to replay. */
    public Future<?> followIfInUse(Duration period) {
        return now - lastRead < FOLLOW_SECONDS ? follower.catchUp(partitionsInUse, period) : succeededFuture();
    }

    /** Called once a second. */
    public void evict() {
        now++;
        int toEvict = wasFull ? summaries.size() / EVICTED_ONE_IN + 1 : 0;
        wasFull = false;
        if (toEvict == 0 && now % (IDLE_SECONDS / 10) != 0) {
            return;
        }
        for (CopiedSummary summary : summaries.matching(each -> now - each.lastRead > 2)) {
            if (now - summary.lastRead > IDLE_SECONDS || toEvict-- > 0) {
                remove(summary);
            }
        }
    }

    @Override
    public void replayed(List<ResourceEdit> edits) {
        for (ResourceEdit edit : edits) {
            CopiedSummary summary = summaries.get(edit.resource());
            if (summary != null && !summary.apply(edit)) {
                remove(summary);
            }
        }
    }

    @Override
    public void restarted(int partition) {
        if (partitionsInUse.get(partition)) {
            partitionsInUse.clear(partition);
            node.metrics().copyRestarted();
            summaries.matching(summary -> summary.partition() == partition).forEach(this::remove);
        }
    }

    void install(Resource resource, SnapshotScript.Snapshot snapshot) {
        if (!follower.willReplayAfter(snapshot.journalEnd())
                || (bytes >= maxBytes && summaries.get(resource) == null)) {
            return;
        }
        CopiedSummary summary = new CopiedSummary(resource, snapshot, types.of(resource.type()), now);
        CopiedSummary replaced = summaries.put(summary);
        if (replaced != null) {
            forget(replaced);
        }
        partitionsInUse.set(summary.partition());
        bytes += summary.bytes();
        node.metrics().copyChanged(1, summary.bytes());
    }

    /** A snapshot that finds no room has cost Redis several reads for nothing. */
    private boolean isFullOncePendingArrive() {
        return bytes + (long) pending.size() * CopiedSummary.OVERHEAD_BYTES >= maxBytes;
    }

    private void remove(CopiedSummary summary) {
        summaries.remove(summary);
        forget(summary);
    }

    private void forget(CopiedSummary summary) {
        summary.drop();
        bytes -= summary.bytes();
        node.metrics().copyChanged(-1, -summary.bytes());
    }
}
