package dev.plaudit.internal.redis.upgrade;

import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.redis.journal.JournalReader;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The markers and journals of an earlier format. */
public final class OldJournal {
    private static final Script FENCE = Script.of(Script.Access.DRAINS, "upgrade/fence_old_marker");

    /** Both are 0 if the partition has no marker. */
    public record OldMarker(long tail, long applied) {}

    /** The offsets are of doubles in the marker, and {@code fence} is what to write at {@code fenceAt}. */
    private record Layout(
            String keyPrefix, int tailAt, int appliedAt, int fenceAt, Packer fence, Duration markerKept) {}

    private final RedisStore redis;
    private final Layout layout;
    private final JournalReader reader;

    /** A node of format 1 cannot open a partition whose next epoch is so high. One of format 2 refuses a later tag. */
    public OldJournal(RedisStore redis, int format) {
        this.redis = redis;
        this.layout = format == 1
                ? new Layout("", 8, 16, 24, new Packer().number(1L << 52), Duration.ZERO)
                : new Layout("v2:", 50, 18, 1, new Packer().u8(3), Duration.ofDays(1));
        this.reader = new JournalReader(
                redis,
                partition -> key(partition, "journal"),
                format == 1 ? new Format1Records() : new Format2Records());
    }

    public JournalReader reader() {
        return reader;
    }

    public Future<OldMarker> marker(int partition) {
        return redis.send(partition, Command.GET, key(partition, "marker")).map(reply -> marker(reply.orElse(null)));
    }

    /** Closes the partition for good, so that old nodes answer 503 and its journal ends. */
    public Future<OldMarker> fence(int partition) {
        return overwrite(partition, layout.fence);
    }

    /** Once MySQL has the journal. The fenced marker stays for a while, since a node of format 2 that sees it is not ready. */
    public Future<?> delete(int partition) {
        return redis.send(
                        partition,
                        Command.UNLINK,
                        key(partition, "journal"),
                        redis.keys().named(partition, "pinned"))
                .compose(deleted ->
                        redis.send(partition, Command.PEXPIRE, key(partition, "marker"), layout.markerKept.toMillis()));
    }

    /**
     * For a marker of format 2, once MySQL has the new format. The marker opens again, at an epoch that no entry has. An old
     * node then has to load what it is asked for, which MySQL refuses, so it answers 503 at once and not at its deadline.
     */
    public Future<?> refuseAtOnce(int partition) {
        return overwrite(partition, new Packer().u8(2).number(1));
    }

    private Future<OldMarker> overwrite(int partition, Packer bytes) {
        return redis.run(
                        partition,
                        new ScriptCall(FENCE)
                                .key(key(partition, "marker"))
                                .arg(layout.fenceAt)
                                .arg(bytes.toBytes()))
                .map(this::marker);
    }

    private OldMarker marker(@Nullable Response reply) {
        ByteBuffer bytes = ByteBuffer.wrap(reply == null ? new byte[0] : reply.toBytes());
        return bytes.limit() < Math.max(layout.tailAt, layout.appliedAt) + Double.BYTES
                ? new OldMarker(0, 0)
                : new OldMarker((long) bytes.getDouble(layout.tailAt), (long) bytes.getDouble(layout.appliedAt));
    }

    private String key(int partition, String name) {
        return redis.keys().named(partition, layout.keyPrefix + name);
    }
}
