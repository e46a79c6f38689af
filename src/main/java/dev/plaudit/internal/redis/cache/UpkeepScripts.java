package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.List;

/** The scripts that keep the cache small. Each decides on what it finds, so any node may run it at any time. */
public final class UpkeepScripts {
    private static final Script LIST = Script.of(Script.Access.READS, "upkeep/list_pinned");
    private static final Script RELEASE = ofEntries("release_entries");
    private static final Script TRIM = ofEntries("trim_entry");
    private static final Script INSTALL_FILTER = ofEntries("install_filter");
    private static final Script FORGET = ofEntries("forget_user");

    private static final int MAX_MEMBERS = 5000;

    /** In the order of {@code release_entries.lua}. */
    public enum Release {
        RELEASED,
        KEPT,
        NEEDS_TRIM,
        DAMAGED
    }

    /** @param cutoff the time up to which this scan forgets likers; negative until it has found one */
    public record TrimStep(String cursor, long cutoff, int forgotten, boolean needsFilter) {
        public static final TrimStep START = new TrimStep("0", -1, 0, false);

        public boolean isLast() {
            return cursor.equals(START.cursor);
        }
    }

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
        return redis.run(partition, call.arg(hurry ? pins.afterUserMicros() : 0).arg(most))
                .map(names -> names.stream()
                        .map(name -> Resource.named(name.toString(UTF_8)))
                        .toList());
    }

    public Future<List<Release>> release(int partition, List<Resource> resources, boolean hurry) {
        ScriptCall call = ofPartition(RELEASE, partition).arg(cache.ttl().toMillis());
        call.arg(cache.window()).arg((long) cache.window() + trimStep(cache));
        call.arg(hurry ? 0 : pins.afterUserMicros() / 2)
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

    /** Keeps less than the window, so that the next few likes do not call for another scan. */
    public Future<TrimStep> trim(Resource resource, TrimStep after) {
        int partition = keys.partition(resource);
        ScriptCall call = PartitionSlots.withEntryKeys(
                new ScriptCall(TRIM).key(keys.marker(partition)), keys, partition, resource);
        call.arg((long) cache.window() - cache.window() / 4)
                .arg(pins.quietMicros())
                .arg(after.cursor)
                .arg(after.cutoff);
        return redis.run(partition, call.arg(LikerFilter.MIN_WORDS).arg(LikerFilter.MAX_WORDS))
                .map(Unpacker::new)
                .map(in -> in.status() == EntryStatus.FOUND
                        ? new TrimStep(in.text(), in.number(), in.u32(), in.flag())
                        : TrimStep.START);
    }

    /** @param asOf the resource's version in MySQL before the first liker was read */
    public Future<Boolean> installFilter(Resource resource, LikerFilter filter, long asOf) {
        int partition = keys.partition(resource);
        ScriptCall call = new ScriptCall(INSTALL_FILTER)
                .key(keys.marker(partition))
                .key(keys.entry(partition, resource))
                .key(keys.filter(partition, resource));
        return redis.run(partition, call.arg(asOf).arg(filter.filled()).arg(filter.toBytes()))
                .map(Response::toBoolean);
    }

    /** Removes an erased user's tombstone from an entry. */
    public Future<Void> forget(Resource resource, String user) {
        return forget(resource, user, false);
    }

    public Future<Void> forgetProfile(String user) {
        return forget(ProfileEntries.of(user), user, true);
    }

    private Future<Void> forget(Resource resource, String user, boolean wholeEntry) {
        int partition = keys.partition(resource);
        ScriptCall call = PartitionSlots.withEntryKeys(ofPartition(FORGET, partition), keys, partition, resource);
        return redis.run(partition, call.arg(resource.name()).arg(user).arg(wholeEntry ? 1 : 0))
                .compose(reply -> new Unpacker(reply).status() == EntryStatus.CLOSED
                        ? failedFuture(Marker.recovering())
                        : succeededFuture());
    }

    private ScriptCall ofPartition(Script script, int partition) {
        return new ScriptCall(script).key(keys.marker(partition)).key(keys.pinned(partition));
    }

    private static Script ofEntries(String name) {
        return Script.of(Script.Access.DRAINS, "cache/entry", "upkeep/" + name);
    }
}
