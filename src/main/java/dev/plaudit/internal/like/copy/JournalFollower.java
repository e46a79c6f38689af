package dev.plaudit.internal.like.copy;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.JournalTails;
import dev.plaudit.internal.redis.journal.JournalTails.JournalPlace;
import dev.plaudit.internal.redis.journal.JournalTails.JournalTail;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.ResourceEdit;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/**
 * Replays every node's changes to its listeners, from the journals. A partition's replay stands only while the partition is
 * open at the same epoch, and each read of it ends at the journal's end with no gap. Otherwise the listeners start again.
 */
public final class JournalFollower {
    private static final int CALLS_IN_FLIGHT = 8;

    public interface JournalListener {
        /** In the order of the partition's journal. */
        void replayed(List<ResourceEdit> edits);

        /** Changes of this partition may have been missed. */
        void restarted(int partition);
    }

    private final RedisStore redis;
    private final JournalTails journals;
    private final JournalPlace[] places;
    private final List<Supplier<Future<Void>>> groups = new ArrayList<>();
    private final long[] caughtUpNanos;
    private final List<JournalListener> listeners = new ArrayList<>();

    public JournalFollower(Context context, RedisStore redis) {
        this.redis = redis;
        this.journals = new JournalTails(redis);
        this.places = new JournalPlace[redis.keys().partitions()];
        Arrays.fill(places, JournalPlace.NONE);
        for (List<Integer> partitions : redis.groups()) {
            groups.add(Batcher.shared(context, CALLS_IN_FLIGHT, waiters -> read(partitions)));
        }
        this.caughtUpNanos = new long[groups.size()];
        Arrays.fill(caughtUpNanos, System.nanoTime() - Duration.ofDays(1).toNanos());
    }

    void addListener(JournalListener listener) {
        listeners.add(listener);
    }

    /**
     * Afterwards the listeners have every change of these partitions that was acknowledged more than {@code maxAge} before
     * this call. With none, that takes a read of Redis that begins after the call, which all who wait share.
     */
    public Future<?> catchUp(BitSet partitions, Duration maxAge) {
        if (groups.size() == 1) {
            return partitions.isEmpty() ? succeededFuture() : catchUp(0, maxAge);
        }
        return Future.all(partitions.stream()
                .mapToObj(partition -> catchUp(redis.group(partition), maxAge))
                .toList());
    }

    /** Whether the replay will bring every change that follows this place. */
    boolean willReplayAfter(Checkpoint place) {
        JournalPlace reached = places[place.partition()];
        return reached.epoch() == place.epoch() && reached.version() <= place.version();
    }

    private Future<Void> catchUp(int group, Duration maxAge) {
        boolean isRecent = !maxAge.isZero() && System.nanoTime() - caughtUpNanos[group] < maxAge.toNanos();
        return isRecent ? succeededFuture() : Tracing.span("redis follow_journals", groups.get(group));
    }

    private Future<Void> read(List<Integer> partitions) {
        long began = System.nanoTime();
        List<JournalPlace> asked = new ArrayList<>(partitions.size());
        partitions.forEach(partition -> asked.add(places[partition]));
        return journals.read(partitions, asked).map(tails -> {
            for (int i = 0; i < tails.size(); i++) {
                replay(partitions.get(i), asked.get(i), tails.get(i));
            }
            caughtUpNanos[redis.group(partitions.get(0))] = began;
            return null;
        });
    }

    /** Other reads may have been answered since this one was asked, so it may repeat what they brought. */
    private void replay(int partition, JournalPlace asked, JournalTail tail) {
        JournalPlace end = tail.end();
        long reached = places[partition].version();
        boolean sameHistory = end.epoch() == places[partition].epoch()
                && (end.epoch() != asked.epoch() || end.version() >= asked.version());
        if (sameHistory && end.version() <= reached) {
            return;
        }
        for (JournalEntry entry : tail.entries()) {
            if (sameHistory && entry.follows() == reached) {
                listeners.forEach(listener -> listener.replayed(entry.edits().resources()));
                reached = entry.ends();
            }
        }
        places[partition] = end;
        if (!sameHistory || reached != end.version()) {
            listeners.forEach(listener -> listener.restarted(partition));
        }
    }
}
