package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Position;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a resource's likers from its entry: {@code read_likers.lua}, after {@code build_order.lua} if need be. */
public final class LikerScripts {
    private static final Script READ = Script.of(Script.Access.READS, "cache/entry", "cache/read_likers");
    private static final Script BUILD_ORDER = Script.of(Script.Access.GROWS, "cache/entry", "cache/build_order");
    private static final int ANSWERED = 0;
    private static final int NEEDS_ORDER = 2;

    /** Sorting more would hold Redis up. MySQL lists such an entry until it has been trimmed. */
    private static final int MAX_SORTED = 10_000;

    /** Likes keep the order up for this long after it was built. */
    private static final Duration ORDER_TTL = Duration.ofMinutes(10);

    /** @param likers null if the page lies beyond the entry's window */
    public record CachedLikers(EntryStatus status, @Nullable List<Liker> likers, boolean needsOrder) {}

    private final RedisStore redis;
    private final Keys keys;
    private final long orderMillis;

    public LikerScripts(RedisStore redis, Settings.Cache cache) {
        this.redis = redis;
        this.keys = redis.keys();
        this.orderMillis = Math.min(ORDER_TTL.toMillis(), cache.ttl().toMillis());
    }

    /** Up to one more than the page's limit. */
    public Future<CachedLikers> read(Resource resource, Paging paging, boolean fromReplica) {
        return readInOrder(resource, paging, fromReplica)
                .compose(found -> found.needsOrder
                        ? redis.run(
                                        keys.partition(resource),
                                        call(BUILD_ORDER, resource)
                                                .arg(orderMillis)
                                                .arg(MAX_SORTED))
                                .compose(built -> readInOrder(resource, paging, false))
                        : succeededFuture(found));
    }

    private Future<CachedLikers> readInOrder(Resource resource, Paging paging, boolean fromReplica) {
        int partition = keys.partition(resource);
        Position after = paging.after();
        ScriptCall call = call(READ, resource)
                .arg(paging.order().name())
                .arg(after == null ? "" : Long.toString(after.at().micros()))
                .arg(paging.offset())
                .arg(paging.limit() + 1L);
        return (fromReplica ? redis.runOnReplica(partition, call) : redis.run(partition, call))
                .map(reply -> likers(new Unpacker(reply), paging));
    }

    private static CachedLikers likers(Unpacker in, Paging paging) {
        EntryStatus status = in.status();
        int outcome = status == EntryStatus.FOUND ? in.u8() : -1;
        if (outcome != ANSWERED) {
            return new CachedLikers(status, null, outcome == NEEDS_ORDER);
        }
        Position after = paging.after();
        List<Liker> likers = in.members().entrySet().stream()
                .map(member -> member.getValue().by(member.getKey()))
                .filter(liker -> after == null || paging.order().comparator().compare(liker.position(), after) > 0)
                .limit(paging.limit() + 1L)
                .toList();
        return new CachedLikers(status, likers, false);
    }

    private ScriptCall call(Script script, Resource resource) {
        int partition = keys.partition(resource);
        return new ScriptCall(script)
                .key(keys.marker(partition))
                .key(keys.entry(partition, resource))
                .key(keys.order(partition, resource));
    }
}
