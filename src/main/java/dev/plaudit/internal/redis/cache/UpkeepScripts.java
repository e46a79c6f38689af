package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;

/** The scripts that keep the cache small. Each decides on what it finds, so any node may run it at any time. */
public final class UpkeepScripts {
    private static final Script LIST = Script.of(Script.Access.READS, "list_pinned");
    private static final Script RELEASE = Script.of(Script.Access.DRAINS, "release_entries");
    private static final Script TRIM = Script.of(Script.Access.DRAINS, "trim_entry");
    private static final Script INSTALL_FILTER = Script.of(Script.Access.DRAINS, "install_filter");
    private static final Script FORGET = Script.of(Script.Access.DRAINS, "forget_user");

    /** A reply of {@link #trim}. Any other below zero means that it is done. */
    public static final int NEEDS_FILTER = -2;

    private final RedisStore redis;
    private final Keys keys;
    private final Settings.Cache cache;

    public UpkeepScripts(RedisStore redis, Settings.Cache cache) {
        this.redis = redis;
        this.keys = redis.keys();
        this.cache = cache;
    }

    public Future<List<Resource>> pinned(int partition, Duration rest, int most) {
        ScriptCall call = new ScriptCall(LIST)
                .key(keys.marker(partition))
                .key(keys.pinned(partition))
                .arg(micros(rest))
                .arg(most);
        return redis.run(partition, call).map(UpkeepScripts::resources);
    }

    /** Answers with those that need trimming first. */
    public Future<List<Resource>> release(int partition, List<Resource> resources, Duration quiet) {
        ScriptCall call = new ScriptCall(RELEASE).key(keys.marker(partition)).key(keys.pinned(partition));
        call.arg(cache.ttl().toMillis()).arg(cache.window()).arg(micros(quiet));
        resources.forEach(resource -> withEntry(call, partition, resource).arg(resource.name()));
        return redis.run(partition, call).map(UpkeepScripts::resources);
    }

    /** One step. Answers with what to skip in the next, if there is to be one. */
    public Future<Integer> trim(Resource resource, Duration quiet, int skip) {
        int partition = keys.partition(resource);
        ScriptCall call = withEntry(new ScriptCall(TRIM).key(keys.marker(partition)), partition, resource);
        call.arg(cache.window())
                .arg(micros(quiet))
                .arg(skip)
                .arg(LikerFilter.MIN_WORDS)
                .arg(LikerFilter.MAX_WORDS);
        return redis.run(partition, call).map(Response::toInteger);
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

    public Future<Void> forget(Resource resource, String user) {
        int partition = keys.partition(resource);
        ScriptCall call = withEntry(
                new ScriptCall(FORGET).key(keys.marker(partition)).key(keys.pinned(partition)), partition, resource);
        return redis.run(partition, call.arg(resource.name()).arg(user).arg(resource.isProfile() ? 1 : 0))
                .compose(reply -> new Unpacker(reply).presence() == EntryStatus.CLOSED
                        ? failedFuture(Marker.recovering())
                        : succeededFuture());
    }

    private ScriptCall withEntry(ScriptCall call, int partition, Resource resource) {
        return call.key(keys.entry(partition, resource))
                .key(keys.order(partition, resource))
                .key(keys.filter(partition, resource));
    }

    private static long micros(Duration span) {
        return span.toMillis() * 1000;
    }

    private static List<Resource> resources(Response names) {
        return names.stream().map(name -> Resource.named(name.toString(UTF_8))).toList();
    }
}
