package dev.plaudit.internal.redis.journal;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The partitions' markers and journals, as the flush and the barrier see them. */
public final class Journal {
    private static final Script MARKERS = Script.of(Script.Access.READS, "journal/read_markers");

    private static final Script MARK_APPLIED = Script.of(Script.Access.DRAINS, "journal/mark_applied");
    private static final Script FENCE = Script.of(Script.Access.DRAINS, "journal/fence_partition");
    private static final Script OPEN = Script.of(Script.Access.DRAINS, "journal/open_partition");
    private static final Script TRIM = Script.of(Script.Access.DRAINS, "journal/trim_journal");
    private static final Script RAISE_REVISION = Script.of(Script.Access.DRAINS, "journal/raise_revision");

    /** The most flushed changes that a partition's journal keeps for its followers. */
    private static final int MAX_KEPT = 10_000;

    /** @param failure why some partitions are left out, if any are */
    public record Survey(List<Marker> markers, @Nullable Throwable failure) {
        public @Nullable Marker marker(int partition) {
            for (Marker marker : markers) {
                if (marker.partition() == partition) {
                    return marker;
                }
            }
            return null;
        }

        public boolean hasApplied(Collection<Checkpoint> marks) {
            return marks.stream().allMatch(mark -> {
                Marker marker = marker(mark.partition());
                return marker != null && marker.applied() >= mark.version();
            });
        }

        public long backlog() {
            return markers.stream().mapToLong(Marker::backlog).sum();
        }

        public long written() {
            return markers.stream().mapToLong(Marker::written).sum();
        }

        public long lagMillis() {
            return markers.stream().mapToLong(Marker::lagMicros).max().orElse(0) / 1000;
        }

        public long open() {
            return markers.stream().filter(Marker::isOpen).count();
        }
    }

    private final RedisStore redis;
    private final Keys keys;

    public Journal(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /** Never fails, so that one server of a cluster does not hold up the partitions of the others. */
    public Future<Survey> survey(List<Integer> partitions) {
        List<Future<List<Marker>>> groups =
                partitions.stream().collect(Collectors.groupingBy(redis::group)).values().stream()
                        .map(this::markers)
                        .toList();
        return Future.join(groups)
                .transform(all -> succeededFuture(new Survey(
                        groups.stream()
                                .filter(Future::succeeded)
                                .flatMap(group -> group.result().stream())
                                .toList(),
                        all.cause())));
    }

    public Future<Marker> marker(int partition) {
        return markers(List.of(partition)).map(markers -> markers.get(0));
    }

    private Future<List<Marker>> markers(List<Integer> group) {
        ScriptCall call = new ScriptCall(MARKERS);
        group.forEach(partition -> call.key(keys.marker(partition)));
        return redis.run(group.get(0), call).map(reply -> markers(reply, group));
    }

    private static List<Marker> markers(Response reply, List<Integer> partitions) {
        Unpacker in = new Unpacker(reply);
        long now = in.number();

        List<Marker> markers = new ArrayList<>();
        partitions.forEach(partition -> markers.add(Marker.read(in, partition, now)));
        return markers;
    }

    /** Drops the flushed changes that are older than this. Fails if it found a damaged key, and so began a recovery. */
    public Future<Void> trim(int partition, Duration kept) {
        return redis.run(
                        partition,
                        call(TRIM, partition)
                                .key(keys.pinned(partition))
                                .arg(kept.toMillis() * 1000)
                                .arg(MAX_KEPT))
                .compose(damagedKey -> damagedKey == null
                        ? succeededFuture()
                        : failedFuture(new StoreException(
                                FailureKind.BUG,
                                "the key " + damagedKey + " is damaged, so its partition starts again from MySQL")));
    }

    /** After the blocks have changed in MySQL: no node decides another write here until it has read them again. */
    public Future<Void> announceBlocks(int partition) {
        return redis.run(partition, new ScriptCall(RAISE_REVISION).key(keys.marker(partition)))
                .mapEmpty();
    }

    public Future<Void> markApplied(Checkpoint checkpoint) {
        int partition = checkpoint.partition();
        return redis.run(
                        partition,
                        call(MARK_APPLIED, partition).arg(checkpoint.epoch()).arg(checkpoint.version()))
                .mapEmpty();
    }

    /** For a caller that holds the checkpoint's lock. */
    public Future<Void> fence(Checkpoint locked) {
        return redis.run(locked.partition(), fenceCall(locked)).mapEmpty();
    }

    /** Does nothing if the partition has been opened at a new epoch since that marker was read. */
    public Future<Void> fenceUnlessRecovered(Checkpoint stored, Marker seen) {
        return redis.run(stored.partition(), fenceCall(stored).arg(seen.epoch()))
                .mapEmpty();
    }

    public Future<Void> open(Checkpoint checkpoint) {
        int partition = checkpoint.partition();
        return redis.run(
                        partition,
                        call(OPEN, partition).key(keys.pinned(partition)).arg(checkpoint.epoch()))
                .mapEmpty();
    }

    private ScriptCall fenceCall(Checkpoint checkpoint) {
        return new ScriptCall(FENCE).key(keys.marker(checkpoint.partition())).arg(checkpoint.version());
    }

    private ScriptCall call(Script script, int partition) {
        return new ScriptCall(script).key(keys.marker(partition)).key(keys.journal(partition));
    }
}
