package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.Member;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Position;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists a resource's likers from its entry: {@code read_likers.lua}, after {@code extend_order.lua} if need be. */
public final class LikerScripts {
    private static final Script READ = Script.of(Script.Access.READS, "cache/entry", "cache/read_likers");
    private static final Script EXTEND_ORDER = Script.of(Script.Access.GROWS, "cache/entry", "cache/extend_order");
    private static final int ANSWERED = 0;
    private static final int NEEDS_ORDER = 2;

    static final long ORDER_COMPLETE = -2;
    private static final int USERS_PER_STEP = 250;

    /** Likes keep the order up for this long after it was built. */
    private static final Duration ORDER_TTL = Duration.ofMinutes(10);

    /** @param likers null if the page lies beyond the entry's window */
    public record CachedLikers(EntryStatus status, @Nullable List<Liker> likers, boolean needsOrder) {}

    private final RedisStore redis;
    private final Keys keys;
    private final EntryScanner scanner;
    private final long orderMillis;
    private final Map<Resource, Future<?>> building = new HashMap<>();

    public LikerScripts(RedisStore redis, Settings.Cache cache) {
        this.redis = redis;
        this.keys = redis.keys();
        this.scanner = new EntryScanner(redis);
        this.orderMillis = Math.min(ORDER_TTL.toMillis(), cache.ttl().toMillis());
    }

    /** Up to one more than the page's limit. */
    public Future<CachedLikers> read(Resource resource, Paging paging, boolean fromReplica) {
        return readInOrder(resource, paging, fromReplica)
                .compose(found -> found.needsOrder
                        ? buildOrder(resource).compose(built -> readInOrder(resource, paging, false))
                        : succeededFuture(found));
    }

    /** MySQL lists an entry that is too large to scan, until it has been trimmed. */
    private Future<?> buildOrder(Resource resource) {
        Future<?> shared = building.get(resource);
        if (shared != null) {
            return shared;
        }
        Future<?> built = extendOrder(resource, 0, List.of(), false)
                .compose(token -> token == 0
                        ? succeededFuture()
                        : scanner.scan(resource)
                                .compose(found -> found.isEmpty()
                                        ? succeededFuture()
                                        : Futures.sequentially(
                                                        Futures.chunks(
                                                                List.copyOf(found.get()
                                                                        .members()
                                                                        .keySet()),
                                                                USERS_PER_STEP),
                                                        users -> extendOrder(resource, token, users, false))
                                                .compose(added -> extendOrder(resource, token, List.of(), true))));
        building.put(resource, built);
        return built.andThen(done -> building.remove(resource));
    }

    private Future<Long> extendOrder(Resource resource, long token, List<String> users, boolean isLast) {
        ScriptCall call =
                call(EXTEND_ORDER, resource).arg(orderMillis).arg(token).arg(isLast ? 1 : 0);
        users.forEach(call::arg);
        return redis.run(keys.partition(resource), call).map(Response::toLong);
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
        List<Liker> likers = new ArrayList<>();
        while (in.hasMore() && likers.size() <= paging.limit()) {
            String user = in.text();
            Liker liker = Member.read(in.shortBlob())
                    .filter(UserState::likes)
                    .map(member -> member.stance().by(user))
                    .orElse(null);
            if (liker == null) {
                return new CachedLikers(EntryStatus.DAMAGED, null, false);
            }
            if (after == null || paging.order().comparator().compare(liker.position(), after) > 0) {
                likers.add(liker);
            }
        }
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
