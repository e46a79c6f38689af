package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Command;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The scripts that keep the cache small. Each decides on what it finds, so any node may run it at any time. */
public final class UpkeepScripts {
    private static final Script LIST = Script.of(Script.Access.READS, "upkeep/list_pinned");
    private static final Script RELEASE = ofEntries("release_entries");

    private static final Script INSTALL_FILTER = ofEntries("install_filter");
    private static final Script FORGET = ofEntries("forget_members");

    private static final int MAX_MEMBERS = 5000;
    private static final int MAX_PINS = 4500;
    private static final Duration UPLOAD_TTL = Duration.ofSeconds(10);

    /** In the order of {@code release_entries.lua}. */
    public enum Release {
        RELEASED,
        KEPT,
        NEEDS_TRIM,
        DAMAGED
    }

    public record Forgotten(EntryStatus status, int members, boolean needsFilter) {}

    private final RedisStore redis;
    private final Keys keys;
    private final Settings.Cache cache;
    private final PinTimes pins;

    public UpkeepScripts(RedisStore redis, Settings.Cache cache) {
        this.redis = redis;
        this.keys = redis.keys();
        this.cache = cache;
        this.pins = PinTimes.of(cache);
    }

    /** By how many likers an entry may outgrow its window before it is worth trimming. */
    public static int trimStep(Settings.Cache cache) {
        return Math.min(2 * cache.window(), MAX_MEMBERS - cache.window());
    }

    /** @param hurry whether Redis is full, so that every entry that MySQL has is due */
    public Future<List<Resource>> due(int partition, boolean hurry, int most) {
        ScriptCall call = ofPartition(LIST, partition).arg(pins.afterUserMicros());
        call.arg(hurry ? 0 : MAX_PINS)
                .arg(hurry ? 0 : pins.afterBulkMicros())
                .arg(pins.afterUserMicros() - (hurry ? 0 : pins.whenCrowdedMicros()));
        return redis.run(partition, call.arg(most))
                .map(names -> names.stream()
                        .map(name -> Resource.named(name.toString(UTF_8)))
                        .toList());
    }

    public Future<List<Release>> release(int partition, List<Resource> resources, boolean hurry) {
        ScriptCall call = ofPartition(RELEASE, partition).arg(cache.ttl().toMillis());
        call.arg(cache.window()).arg((long) cache.window() + trimStep(cache));
        call.arg(hurry ? 0 : pins.whenCrowdedMicros() / 2)
                .arg(hurry ? 0 : pins.afterBulkMicros() / 2)
                .arg(pins.afterUserMicros());
        resources.forEach(resource ->
                PartitionSlots.withEntryKeys(call, keys, partition, resource).arg(resource.name()));
        return redis.run(partition, call)
                .map(Unpacker::new)
                .map(in -> resources.stream()
                        .map(resource -> Release.values()[in.u8()])
                        .toList());
    }

    /**
     * Forgets those of a few hundred members that MySQL has had for a while, and that are no like or are likes from up to the cutoff.
     */
    public Future<Forgotten> forget(Resource resource, List<String> users, long cutoffMicros) {
        return forget(resource, users, cutoffMicros, pins.quietMicros());
    }

    /** Removes what an entry still holds of an erased user, ahead of its time. */
    public Future<Void> forgetErased(Resource resource, String user) {
        return forget(resource, List.of(user), -1, 0)
                .compose(done ->
                        done.status == EntryStatus.CLOSED ? failedFuture(Marker.recovering()) : succeededFuture());
    }

    /** The key of a profile's entry names its user. */
    public Future<Void> forgetProfile(String user) {
        Resource entry = ProfileEntries.of(user);
        return release(keys.partition(entry), List.of(entry), true)
                .compose(outcomes -> outcomes.get(0) == Release.KEPT
                        ? failedFuture(Marker.recovering())
                        : new LoadScripts(redis).dropIfEmpty(entry));
    }

    /**
     * It goes up by a plain command, since a script would copy its megabytes several times.
     *
     * @param asOf the resource's version in MySQL before the first liker was read
     */
    public Future<?> installFilter(Resource resource, LikerFilter filter, long asOf) {
        int partition = keys.partition(resource);
        String upload = keys.named(partition, "upload:" + UUID.randomUUID());
        ScriptCall call = new ScriptCall(INSTALL_FILTER)
                .key(keys.marker(partition))
                .key(keys.entry(partition, resource))
                .key(keys.filter(partition, resource))
                .key(upload);
        return redis.send(partition, Command.SET, upload, Buffer.buffer(filter.toBytes()), "PX", UPLOAD_TTL.toMillis())
                .compose(uploaded -> redis.run(partition, call.arg(asOf).arg(filter.filled())));
    }

    private Future<Forgotten> forget(Resource resource, List<String> users, long cutoffMicros, long quietMicros) {
        int partition = keys.partition(resource);
        ScriptCall call = PartitionSlots.withEntryKeys(
                new ScriptCall(FORGET).key(keys.marker(partition)), keys, partition, resource);
        call.arg(quietMicros)
                .arg(cutoffMicros)
                .arg(LikerFilter.MIN_WORDS)
                .arg(LikerFilter.MAX_WORDS)
                .arg(users.size());
        Packer input = new Packer();
        users.forEach(input::user);
        return redis.run(partition, call.arg(input.toBytes()))
                .map(Unpacker::new)
                .map(in -> {
                    EntryStatus status = in.status();
                    return status == EntryStatus.FOUND
                            ? new Forgotten(status, in.u32(), in.flag())
                            : new Forgotten(status, 0, false);
                });
    }

    private ScriptCall ofPartition(Script script, int partition) {
        return new ScriptCall(script).key(keys.marker(partition)).key(keys.pinned(partition));
    }

    private static Script ofEntries(String name) {
        return Script.of(Script.Access.DRAINS, "cache/entry", "upkeep/" + name);
    }
}
