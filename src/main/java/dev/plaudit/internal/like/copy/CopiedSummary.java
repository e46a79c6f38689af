package dev.plaudit.internal.like.copy;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.redis.cache.SnapshotScript;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Change;
import dev.plaudit.model.Resource;
import io.vertx.core.json.Json;
import org.jspecify.annotations.Nullable;

/** One resource in the node's copy. It is current as far as the journal has been followed. */
public final class CopiedSummary {
    /** The objects around it, at a guess. */
    static final int OVERHEAD_BYTES = 700;

    private static final int BYTES_PER_REACTION = 250;

    /** Not a Resource, whose text is three more objects away. */
    private final String type;

    private final char[] id;
    private final int partition;
    private final TypeRules rules;
    private final @Nullable LikerFilter likers;
    private final long bytes;
    private Tally tally;
    private byte @Nullable [] json;
    private boolean dropped;

    /** In the copy's own seconds. */
    int lastRead;

    final int copiedAt;

    CopiedSummary(Resource resource, SnapshotScript.Snapshot snapshot, TypeRules rules, int now) {
        this.type = resource.type().intern();
        this.id = resource.id().toCharArray();
        this.partition = snapshot.journalEnd().partition();
        this.rules = rules;
        this.likers = snapshot.likers();
        this.tally = snapshot.tally();
        this.lastRead = now;
        this.copiedAt = now;
        this.bytes = OVERHEAD_BYTES
                + 4L * resource.id().length()
                + (long) BYTES_PER_REACTION * tally.reactions().size()
                + (likers == null ? 0 : (long) Integer.BYTES * likers.words());
    }

    public int partition() {
        return partition;
    }

    public Tally tally() {
        return tally;
    }

    /** The summary's JSON. It must not be changed. */
    public byte[] json() {
        if (json == null) {
            json = Json.encodeToBuffer(rules.summary(resource(), tally)).getBytes();
        }
        return json;
    }

    /** False once it has left the copy, and so is not kept current. */
    public boolean isCurrent() {
        return !dropped;
    }

    /** Whether this user is certain not to like it. */
    public boolean rulesOut(long fingerprint) {
        return likers != null && !likers.mayContain(fingerprint);
    }

    Resource resource() {
        return new Resource(type, new String(id));
    }

    /** It allocates nothing, and does not branch on the id. */
    boolean isOf(Resource resource) {
        String other = resource.id();
        int difference = id.length ^ other.length();
        for (int i = 0; i < Math.min(id.length, other.length()); i++) {
            difference |= id[i] ^ other.charAt(i);
        }
        return difference == 0 && type.equals(resource.type());
    }

    boolean knowsLikers() {
        return likers != null;
    }

    long bytes() {
        return bytes;
    }

    void drop() {
        dropped = true;
    }

    /** Answers whether it is still worth keeping: not once it has outgrown its filter, or the bytes that it counts for. */
    boolean apply(ResourceEdit edit) {
        if (edit.after().version() <= tally.version()) {
            return true;
        }
        int reactions = tally.reactions().size();
        tally = edit.after();
        json = null;
        if (likers != null) {
            for (Change change : edit.changes()) {
                if (change.op() == Change.Op.LIKE) {
                    likers.add(LikerFilter.fingerprint(requireNonNull(change.user())));
                }
            }
        }
        boolean outgrown = likers != null && likers.filled() > likers.words();
        return !outgrown && (tally.reactions().size() <= reactions || reactions < 2);
    }
}
