package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads entries with the fingerprints of all their likers: {@code read_snapshots.lua}. */
public final class SnapshotScript {
    private static final Script READ = Script.of(Script.Access.READS, "cache/entry", "cache/read_snapshots");

    /** Redis serves nobody else meanwhile, so a call reads about this much at most, and no entry that has more. */
    private static final int MAX_MEMBERS = 5000;

    private static final int MAX_FILTER_BYTES = 1 << 20;
    private static final int MIN_WORDS = 8;

    /**
     * @param journalEnd where its partition's journal ended at that moment
     * @param likers null if Redis does not know them all, or they are too many
     */
    public record Snapshot(
            Checkpoint journalEnd, Tally tally, @Nullable LikerFilter likers) {}

    private final RedisStore redis;
    private final Keys keys;

    public SnapshotScript(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /** The resources are of one group. Empty for those that are not cached. It makes as many calls as their size needs. */
    public Future<List<Optional<Snapshot>>> read(List<Resource> resources) {
        List<Optional<Snapshot>> found = new ArrayList<>(resources.size());
        return Futures.repeat(() -> readSome(resources.subList(found.size(), resources.size()), found)
                        .map(some -> found.size() < resources.size()))
                .map(found);
    }

    private Future<?> readSome(List<Resource> resources, List<Optional<Snapshot>> found) {
        PartitionSlots slots = new PartitionSlots(keys, resources);
        ScriptCall call = slots.call(READ, keys).arg(MAX_MEMBERS).arg(MAX_FILTER_BYTES);
        Packer places = new Packer();
        for (int r = 0; r < resources.size(); r++) {
            call.key(keys.entry(slots.partition(r), resources.get(r)))
                    .key(keys.filter(slots.partition(r), resources.get(r)));
            places.u16(slots.place(r));
        }
        return redis.run(slots.first(), call.arg(places.toBytes()))
                .map(Unpacker::new)
                .map(in -> {
                    Checkpoint[] ends = new Checkpoint[keys.partitions()];
                    slots.partitions()
                            .forEach(
                                    partition -> ends[partition] = new Checkpoint(partition, in.number(), in.number()));
                    for (int r = 0; in.hasMore(); r++) {
                        found.add(
                                in.status() == EntryStatus.FOUND
                                        ? Optional.of(snapshot(in, ends[slots.partition(r)]))
                                        : Optional.empty());
                    }
                    return found;
                });
    }

    private static Snapshot snapshot(Unpacker in, Checkpoint journalEnd) {
        Tally tally = EntryHeader.read(in).tally();
        if (!in.flag()) {
            return new Snapshot(journalEnd, tally, null);
        }
        byte[] filter = in.blob();
        int held = in.u32();
        LikerFilter likers = filter.length == 0 ? new LikerFilter(held, MIN_WORDS) : new LikerFilter(filter);
        for (int h = 0; h < held; h++) {
            likers.add(in.fingerprint());
        }
        return new Snapshot(journalEnd, tally, likers);
    }
}
