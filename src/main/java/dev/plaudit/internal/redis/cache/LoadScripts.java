package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The two steps around a read of MySQL that fill the cache: lease, then install. Each call is for one group. */
public final class LoadScripts {
    private static final Script LEASE = Script.of(Script.Access.GROWS, "lease_entries");
    private static final Script INSTALL = Script.of(Script.Access.GROWS, "install_entries");

    public record Wish(Resource resource, boolean withLikers, Duration ttl) {}

    /**
     * @param withLikers true if any of the loaders that share the lease wants them
     * @param applied MySQL must have reached this, or it is not the database that Redis has been writing to
     */
    public record Lease(Wish wish, String token, boolean withLikers, Checkpoint applied) {}

    /** @param newest all the likers of a small resource; of a large one the newest, newest first */
    public record Contents(Lease lease, Tally tally, List<Liker> newest) {}

    private final RedisStore redis;
    private final Keys keys;

    public LoadScripts(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /** Leaves out entries that someone else has loaded meanwhile, and those of closed partitions. */
    public Future<List<Lease>> lease(List<Wish> wishes) {
        PartitionSlots places =
                new PartitionSlots(keys, wishes.stream().map(Wish::resource).toList());
        ScriptCall call = places.call(LEASE, keys).arg(UUID.randomUUID().toString());
        for (int r = 0; r < wishes.size(); r++) {
            Resource resource = wishes.get(r).resource;
            int p = places.partition(r);
            call.key(keys.entry(p, resource)).key(keys.order(p, resource)).key(keys.filter(p, resource));
            call.arg(places.input(r).flag(wishes.get(r).withLikers).toBytes());
        }
        return redis.run(places.first(), call).map(Unpacker::new).map(in -> {
            List<Lease> leases = new ArrayList<>();
            for (int r = 0; r < wishes.size(); r++) {
                if (in.presence() == EntryStatus.MISSING) {
                    leases.add(new Lease(
                            wishes.get(r),
                            in.text(),
                            in.flag(),
                            new Checkpoint(places.partition(r), in.number(), in.number())));
                }
            }
            return leases;
        });
    }

    public Future<Void> install(List<Contents> loaded) {
        PartitionSlots places = new PartitionSlots(
                keys, loaded.stream().map(each -> each.lease.wish.resource).toList());
        ScriptCall call = places.call(INSTALL, keys);
        for (int r = 0; r < loaded.size(); r++) {
            Contents contents = loaded.get(r);
            Wish wish = contents.lease.wish;
            byte[] header = header(contents).toBytes();
            Packer input = places.input(r).text(contents.lease.token).text(Long.toString(wish.ttl.toMillis()));
            input.u16(header.length).raw(header);
            contents.newest.forEach(liker ->
                    input.text(liker.user()).number(liker.likedAt().micros()).text(liker.reaction()));
            int p = places.partition(r);
            call.key(keys.entry(p, wish.resource))
                    .key(keys.order(p, wish.resource))
                    .arg(input.toBytes());
        }
        return redis.run(places.first(), call).mapEmpty();
    }

    private static EntryHeader header(Contents contents) {
        Tally stored = contents.tally;
        List<Liker> newest = contents.newest;
        long epoch = contents.lease.applied.epoch();
        long floor = newest.size() >= stored.count()
                ? EntryHeader.WHOLE
                : newest.isEmpty()
                        ? stored.version()
                        : newest.get(newest.size() - 1).likedAt().micros();
        // Callers may have seen versions that Redis then lost. All of those are below the epoch.
        Tally shown = new Tally(Math.max(stored.version(), epoch), stored.owner(), stored.reactions());
        return new EntryHeader(epoch, stored.version(), floor, 0, !contents.lease.withLikers, shown);
    }
}
