package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.Member;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.FailureLog;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The two steps around a read of MySQL that fill the cache: lease, then install. Each call is for one group. */
public final class LoadScripts {
    private static final Script LEASE = Script.of(Script.Access.GROWS, "cache/entry", "upkeep/lease_entries");
    private static final Script INSTALL = Script.of(Script.Access.GROWS, "cache/entry", "upkeep/install_entries");

    private static final Script DROP = Script.of(Script.Access.DRAINS, "upkeep/drop_entries");

    /** Anyone can ask about any id, so an entry that nobody likes does not stay for long. */
    private static final Duration UNLIKED_TTL = Duration.ofMinutes(3);

    /** Entries of resources that MySQL has never seen, in all partitions. With the longest ids they take under 32 MB. */
    private static final int MAX_UNKNOWN = 24_000;

    /** @param isForWriter whether the entry is about to be pinned, or is short-lived, and so needs no place in the list of unknown ones */
    public record LoadRequest(Resource resource, boolean withLikers, boolean isForWriter, Duration ttl) {}

    /**
     * @param withLikers true if any of the loaders that share the lease wants them
     * @param applied MySQL must have reached this, or it is not the database that Redis has been writing to
     */
    public record Lease(LoadRequest request, String token, boolean withLikers, Checkpoint applied) {
        public Resource resource() {
            return request.resource;
        }
    }

    /** @param lease set if the status is {@code MISSING}; {@code FOUND} means that someone else has loaded the entry */
    public record LeaseReply(EntryStatus status, @Nullable Lease lease) {}

    /** @param newest all the likers of a small resource; of a large one the newest, newest first */
    public record LoadedEntry(Lease lease, Tally tally, List<Liker> newest) {}

    private final RedisStore redis;
    private final Keys keys;

    public LoadScripts(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    public Future<List<LeaseReply>> lease(List<LoadRequest> requests) {
        PartitionSlots slots = new PartitionSlots(
                keys, requests.stream().map(LoadRequest::resource).toList());
        ScriptCall call = slots.call(LEASE, keys).arg(UUID.randomUUID().toString());
        slots.partitions().forEach(partition -> call.key(keys.pinned(partition)));
        Packer input = new Packer();
        for (int r = 0; r < requests.size(); r++) {
            LoadRequest request = requests.get(r);
            PartitionSlots.withEntryKeys(call, keys, slots.partition(r), request.resource);
            input.u16(slots.place(r)).text(request.resource.name()).flag(request.withLikers);
        }
        return redis.run(slots.first(), call.arg(input.toBytes()))
                .map(Unpacker::new)
                .map(in -> {
                    List<LeaseReply> replies = new ArrayList<>(requests.size());
                    for (int r = 0; r < requests.size(); r++) {
                        EntryStatus status = in.status();
                        Lease lease = status != EntryStatus.MISSING
                                ? null
                                : new Lease(
                                        requests.get(r),
                                        in.text(),
                                        in.flag(),
                                        new Checkpoint(slots.partition(r), in.number(), in.number()));
                        replies.add(new LeaseReply(status, lease));
                    }
                    return replies;
                });
    }

    public Future<Void> install(List<LoadedEntry> loaded) {
        PartitionSlots slots = new PartitionSlots(
                keys, loaded.stream().map(each -> each.lease.resource()).toList());
        ScriptCall call = slots.call(INSTALL, keys).arg(Math.max(1, MAX_UNKNOWN / keys.partitions()));
        slots.partitions().forEach(partition -> call.key(keys.unknown(partition)));
        for (int r = 0; r < loaded.size(); r++) {
            LoadedEntry entry = loaded.get(r);
            LoadRequest request = entry.lease.request;
            long ttl = request.ttl.toMillis();
            Packer input = new Packer().u16(slots.place(r)).text(entry.lease.token);
            input.text(Long.toString(entry.tally.count() == 0 ? Math.min(ttl, UNLIKED_TTL.toMillis()) : ttl));
            input.flag(entry.tally.version() == 0 && !request.isForWriter).blob(header(entry)::write);
            entry.newest.forEach(liker -> Member.write(
                    input.text(liker.user()), UserState.of(liker.stance(), 0, Math.max(1, entry.tally.version()))));
            call.key(keys.entry(slots.partition(r), request.resource)).arg(input.toBytes());
        }
        return redis.run(slots.first(), call)
                .compose(surplus -> drop(
                        slots.first(),
                        surplus.stream().map(key -> key.toString(UTF_8)).toList()));
    }

    /** Deletes the entry, unless it holds a user or is pinned, and takes its key off the list of unknown resources. */
    public Future<Void> dropIfEmpty(Resource resource) {
        int partition = keys.partition(resource);
        String key = keys.entry(partition, resource);
        return redis.send(partition, Command.ZREM, keys.unknown(partition), key)
                .compose(unlisted -> drop(partition, List.of(key)));
    }

    private Future<Void> drop(int partition, List<String> entryKeys) {
        ScriptCall call = new ScriptCall(DROP);
        entryKeys.forEach(call::key);
        return entryKeys.isEmpty()
                ? succeededFuture()
                : redis.run(partition, call).mapEmpty();
    }

    /** Reports an entry as damaged, and deletes it. Its next load waits until MySQL has whatever changes it held. */
    public Future<Void> discardDamaged(Resource resource, FailureLog failures) {
        failures.report(
                "cache",
                new StoreException(
                        FailureKind.BUG,
                        "a key of " + resource.name()
                                + " in Redis is damaged (WRONGTYPE, or bytes that are not Plaudit's)."
                                + " It is dropped, and loaded again from MySQL"));
        int partition = keys.partition(resource);
        return redis.send(
                        partition,
                        Command.UNLINK,
                        keys.entry(partition, resource),
                        keys.order(partition, resource),
                        keys.filter(partition, resource))
                .mapEmpty();
    }

    private static EntryHeader header(LoadedEntry entry) {
        Tally stored = entry.tally;
        List<Liker> newest = entry.newest;
        long epoch = entry.lease.applied.epoch();
        long holdsAfter = newest.size() >= stored.count()
                ? EntryHeader.HOLDS_ALL
                : newest.isEmpty()
                        ? stored.version()
                        : newest.get(newest.size() - 1).likedAt().micros();
        // Callers may have seen versions that Redis then lost. All of those are below the epoch.
        Tally shown = stored.atVersion(Math.max(stored.version(), epoch));
        return new EntryHeader(
                epoch,
                ThreadLocalRandom.current().nextLong(1L << 52),
                stored.version(),
                holdsAfter,
                0,
                !entry.lease.withLikers,
                false,
                shown);
    }
}
