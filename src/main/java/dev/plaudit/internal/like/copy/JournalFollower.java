package dev.plaudit.internal.like.copy;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.journal.JournalTails.JournalPlace;
import dev.plaudit.internal.redis.journal.JournalTails.JournalTail;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.ResourceEdit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.LongStream;

/**
 * Replays every node's changes to its listeners. A node has one, and its like verticles share it: whichever needs it to be
 * current reads the journals, and each entry is decoded once. A partition's replay stands only while the partition is open
 * at the same epoch, and its journal has no gap. Otherwise the listeners start again.
 */
public final class JournalFollower {
    /** Called on any verticle's thread, under the follower's lock. */
    public interface JournalListener {
        /** In the order of the partition's journal. */
        void replayed(List<ResourceEdit> edits);

        /** Changes of this partition may have been missed. */
        void restarted(int partition);
    }

    private final JournalEntry.RecordReader records;
    private final JournalPlace[] places;
    private final AtomicLongArray caughtUpNanos;
    private final List<JournalListener> listeners = new CopyOnWriteArrayList<>();

    public JournalFollower(int partitions, TypeCatalog types) {
        this.records = JournalEntry.reader(types);
        this.places = new JournalPlace[partitions];
        Arrays.fill(places, JournalPlace.NONE);
        this.caughtUpNanos = new AtomicLongArray(
                LongStream.generate(() -> System.nanoTime() - Duration.ofDays(1).toNanos())
                        .limit(partitions)
                        .toArray());
    }

    void addListener(JournalListener listener) {
        listeners.add(listener);
    }

    synchronized List<JournalPlace> places(List<Integer> partitions) {
        List<JournalPlace> reached = new ArrayList<>(partitions.size());
        partitions.forEach(partition -> reached.add(places[partition]));
        return reached;
    }

    /** Runs the action, and answers true, if the replay will bring every change that follows this place. */
    synchronized boolean ifNotPast(Checkpoint place, Runnable action) {
        JournalPlace reached = places[place.partition()];
        boolean willReplay = reached.epoch() == place.epoch() && reached.version() <= place.version();
        if (willReplay) {
            action.run();
        }
        return willReplay;
    }

    boolean isYoungerThan(int group, Duration age) {
        return System.nanoTime() - caughtUpNanos.get(group) < age.toNanos();
    }

    void caughtUp(int group, long asOfNanos) {
        caughtUpNanos.set(group, asOfNanos);
    }

    /** Answers whether it has reached the ends that the read found. */
    synchronized boolean replay(List<Integer> partitions, List<JournalPlace> asked, List<JournalTail> tails) {
        boolean isAtEnd = true;
        for (int i = 0; i < tails.size(); i++) {
            isAtEnd &= replay(partitions.get(i), asked.get(i), tails.get(i));
        }
        return isAtEnd;
    }

    /** Other reads may have been answered since this one was asked, so it may repeat what they brought. */
    private boolean replay(int partition, JournalPlace asked, JournalTail tail) {
        JournalPlace end = tail.end();
        boolean sameHistory = end.epoch() == places[partition].epoch()
                && (end.epoch() != asked.epoch() || end.version() >= asked.version());
        boolean hasNoGap = sameHistory;
        for (int e = 0; hasNoGap && e < tail.entries().size(); e++) {
            hasNoGap = replay(partition, tail.entries().get(e));
        }
        if (sameHistory && places[partition].version() >= end.version()) {
            return true;
        }
        if (hasNoGap && tail.isCut()) {
            return false;
        }
        places[partition] = end;
        listeners.forEach(listener -> listener.restarted(partition));
        return true;
    }

    /** Answers false at a gap. An entry that cannot be decoded is one, and the flush reports it. */
    private boolean replay(int partition, byte[] bytes) {
        JournalPlace reached = places[partition];
        JournalEntry entry;
        List<ResourceEdit> edits;
        try {
            entry = JournalEntry.of(bytes);
            if (entry.follows() != reached.version()) {
                return entry.ends() <= reached.version();
            }
            edits = entry.decode(partition, records).resources();
        } catch (RuntimeException damaged) {
            return false;
        }
        listeners.forEach(listener -> listener.replayed(edits));
        places[partition] = new JournalPlace(reached.epoch(), entry.ends(), entry.written());
        return true;
    }
}
