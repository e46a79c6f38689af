package dev.plaudit.internal.redis.journal;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.codec.JournalRecord;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.ResourceEdit;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The partitions' markers and journals, as the flush and the barrier see them. */
public final class Journal {
    private static final Script MARKERS = Script.of(Script.Access.READS, "read_markers");
    private static final Script READ = Script.of(Script.Access.READS, "read_journal");
    private static final Script MARK_APPLIED = Script.of(Script.Access.DRAINS, "mark_applied");
    private static final Script FENCE = Script.of(Script.Access.DRAINS, "fence_partition");
    private static final Script OPEN = Script.of(Script.Access.DRAINS, "open_partition");

    /**
     * A stretch of one journal.
     *
     * @param follows the version that the stretch continues; with no entries, the journal's end
     * @param ends the version of its last change
     */
    public record Slice(Marker marker, long follows, long ends, List<ResourceEdit> edits) {}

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

    private Future<List<Marker>> markers(List<Integer> group) {
        ScriptCall call = new ScriptCall(MARKERS);
        group.forEach(partition -> call.key(keys.marker(partition)));
        return redis.run(group.get(0), call).map(reply -> markers(reply, group));
    }

    private static List<Marker> markers(Response reply, List<Integer> partitions) {
        Unpacker in = new Unpacker(reply);
        long now = in.number();
        String server = in.text();
        List<Marker> markers = new ArrayList<>();
        partitions.forEach(partition -> markers.add(Marker.read(in, partition, now, server)));
        return markers;
    }

    /** About so many changes past the checkpoint. */
    public Future<Slice> read(Checkpoint after, long changes) {
        int partition = after.partition();
        return redis.run(partition, call(READ, partition).arg(after.version()).arg(changes))
                .map(reply -> slice(reply, partition));
    }

    private static Slice slice(Response reply, int partition) {
        Marker marker = markers(reply.get(0), List.of(partition)).get(0);
        long follows = marker.tail();
        long ends = follows;
        List<ResourceEdit> edits = new ArrayList<>();
        for (int i = 1; i < reply.size(); i++) {
            Unpacker entry = new Unpacker(reply.get(i));
            long previous = entry.number();
            if (i == 1) {
                follows = previous;
            } else if (previous != ends) {
                break; // the next read starts at the gap, and so finds it
            }
            ends = entry.number();
            entry.number();
            while (entry.hasMore()) {
                edits.add(JournalRecord.read(entry, partition).edit());
            }
        }
        return new Slice(marker, follows, ends, edits);
    }

    public Future<Void> markApplied(Checkpoint checkpoint) {
        int partition = checkpoint.partition();
        return redis.run(
                        partition,
                        call(MARK_APPLIED, partition).arg(checkpoint.epoch()).arg(checkpoint.version()))
                .mapEmpty();
    }

    public Future<Void> fence(Checkpoint checkpoint) {
        int partition = checkpoint.partition();
        return redis.run(
                        partition,
                        new ScriptCall(FENCE).key(keys.marker(partition)).arg(checkpoint.version()))
                .mapEmpty();
    }

    public Future<Void> open(Checkpoint checkpoint) {
        int partition = checkpoint.partition();
        return redis.run(partition, call(OPEN, partition).arg(checkpoint.epoch()))
                .mapEmpty();
    }

    private ScriptCall call(Script script, int partition) {
        return new ScriptCall(script).key(keys.marker(partition)).key(keys.journal(partition));
    }
}
