package dev.plaudit.internal.like.copy;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Change;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One resource in the node's copy, current as far as the journal has been followed. It starts with the tally alone. A filter
 * of its likers then lets it answer strangers, and a table of likes lets it answer those who have liked it. Safe for any thread.
 */
public final class CopiedSummary {
    /** The objects around it, at a guess. */
    private static final int OVERHEAD_BYTES = 800;

    private static final int BYTES_PER_REACTION = 250;

    /**
     * The two are of one moment.
     *
     * @param stance null if no viewer was asked about
     */
    public record CopiedState(Tally tally, @Nullable Stance stance) {}

    private final Resource resource;

    /** Copied from the resource, so that {@link #isOf} follows one pointer less. */
    private final String id;

    private final String type;
    private final int partition;
    private final long epoch;
    private final TypeRules rules;
    private Tally tally;

    /** Set only while anyone may read the resource. */
    private volatile byte @Nullable [] openJson;

    /** Set once, and from then on only added to. */
    private volatile @Nullable LikerFilter likers;

    private volatile boolean dropped;

    /** While the filter is being read from Redis: the fingerprints of those who have liked since. */
    private @Nullable List<Long> newLikers;

    private Deadline nextFilterRead = Deadline.after(Duration.ZERO);

    /** It has every user who changed after the version {@code likesSince}. */
    private @Nullable LikeTable likes;

    private long likesSince;
    private int likerMisses;

    CopiedSummary(Resource resource, Checkpoint place, Tally tally, TypeRules rules) {
        this.resource = resource;
        this.id = resource.id();
        this.type = resource.type();
        this.partition = place.partition();
        this.epoch = place.epoch();
        this.rules = rules;
        this.tally = tally;
        this.likers = tally.count() == 0 ? new LikerFilter(0, EntryScanner.MIN_WORDS) : null;
    }

    public int partition() {
        return partition;
    }

    /**
     * The summary's JSON if anyone may read it and the viewer is certain not to like it, and otherwise null. It must not be
     * changed. Most of a feed is answered here, with no lock.
     */
    public byte @Nullable [] jsonForStranger(@Nullable Viewer viewer) {
        // In this order: a like enters the filter before it enters the JSON.
        LikerFilter filter = likers;
        byte[] json = openJson;
        return dropped || (viewer != null && (filter == null || filter.mayContain(viewer.forFilters()))) ? null : json;
    }

    /** Whether no change has been applied since {@link #jsonForStranger} returned this. It does not read the filter. */
    public boolean isCurrent(byte[] json) {
        return !dropped && openJson == json;
    }

    /** Null if it cannot say, or has left the copy and so is not kept current. */
    public synchronized @Nullable CopiedState state(@Nullable Viewer viewer) {
        if (openJson == null
                && tally.attributes().scope() == null
                && tally.attributes().trashed() == null) {
            openJson = Json.encodeToBuffer(rules.summary(resource, tally)).getBytes();
        }
        Stance stance = viewer == null ? null : stanceOf(viewer);
        return dropped || (viewer != null && stance == null) ? null : new CopiedState(tally, stance);
    }

    boolean isOf(Resource other) {
        return id.equals(other.id()) && type.equals(other.type());
    }

    Resource resource() {
        return resource;
    }

    long epoch() {
        return epoch;
    }

    boolean isDropped() {
        return dropped;
    }

    void drop() {
        dropped = true;
    }

    synchronized int bytes() {
        LikerFilter filter = likers;
        return (int) (OVERHEAD_BYTES
                + 4L * resource.id().length()
                + (long) BYTES_PER_REACTION * tally.reactions().size()
                + (filter == null ? 0 : (long) Integer.BYTES * filter.sizeInWords())
                + (likes == null ? 0 : likes.bytes()));
    }

    /** Answers whether it is still worth keeping: not once it has outgrown its filter. */
    synchronized boolean apply(ResourceEdit edit) {
        if (edit.after().version() <= tally.version()) {
            return true;
        }
        for (Change change : edit.changes()) {
            if (change.user() != null && change.version() > tally.version()) {
                apply(change.user(), change);
            }
        }
        tally = edit.after();
        openJson = null;
        LikerFilter filter = likers;
        return filter == null || filter.filled() <= filter.sizeInWords();
    }

    /** Answers whether the caller is to read the filter now, and then to call {@link #setFilter}. */
    synchronized boolean claimFilterRead(Duration retryAfter) {
        if (likers != null || newLikers != null || !nextFilterRead.hasPassed()) {
            return false;
        }
        newLikers = new ArrayList<>();
        nextFilterRead = Deadline.after(retryAfter);
        return true;
    }

    /** The journal must have been followed past the moment at which the filter was read. */
    synchronized void setFilter(@Nullable LikerFilter filter) {
        if (filter != null) {
            requireNonNull(newLikers).forEach(filter::add);
            likers = filter;
        }
        newLikers = null;
    }

    /**
     * Keeps what Redis said of a viewer whom the filter does not rule out, if the journal has been followed that far.
     *
     * @return how many viewers who like it have had to be asked about
     */
    synchronized int learn(Viewer viewer, Stance stance, long version) {
        LikerFilter filter = likers;
        if (stance.liked() || (filter != null && filter.mayContain(viewer.forFilters()))) {
            LikeTable table = table();
            if (likesSince <= version && version <= tally.version()) {
                table.put(viewer.forTables(), stance, false);
            }
        }
        return stance.liked() ? ++likerMisses : 0;
    }

    /** The rows must be at least as new as the table, and the journal must have been followed past them. */
    synchronized void learn(List<Liker> rows) {
        LikeTable table = table();
        rows.forEach(row -> table.put(Viewer.forTables(row.user()), row.stance(), false));
    }

    private LikeTable table() {
        if (likes == null) {
            likes = new LikeTable();
            likesSince = tally.version();
        }
        return likes;
    }

    private @Nullable Stance stanceOf(Viewer viewer) {
        LikerFilter filter = likers;
        if (filter != null && !filter.mayContain(viewer.forFilters())) {
            return Stance.NONE;
        }
        return likes == null ? null : likes.get(viewer.forTables());
    }

    private void apply(String user, Change change) {
        LikerFilter filter = likers;
        if (change.op() == Change.Op.LIKE && filter != null) {
            filter.add(LikerFilter.fingerprint(user));
        } else if (change.op() == Change.Op.LIKE && newLikers != null) {
            newLikers.add(LikerFilter.fingerprint(user));
        }
        if (likes != null) {
            likes.put(
                    Viewer.forTables(user),
                    Choices.stance(Choices.after(change), requireNonNull(change.likedAt())),
                    true);
        }
    }
}
