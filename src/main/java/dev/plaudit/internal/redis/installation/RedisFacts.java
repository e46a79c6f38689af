package dev.plaudit.internal.redis.installation;

import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.redis.connection.ServerInfo;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.List;

/**
 * How the primary of a partition is set up.
 *
 * @param refusedCommands those of the scripts that the user's ACL does not allow
 * @param hasCopy whether a replica or an append-only file holds the data too
 */
public record RedisFacts(
        String product, List<String> refusedCommands, boolean hasMemoryLimit, String policy, boolean hasCopy) {
    private static final Script PROBE = Script.of(Script.Access.READS, "installation/probe_server");

    /** It changes nothing. */
    public static Future<RedisFacts> read(RedisStore redis, int partition) {
        return redis.run(partition, new ScriptCall(PROBE).key(redis.keys().marker(partition)))
                .compose(refused -> redis.info(partition)
                        .map(info -> of(
                                info, refused.stream().map(Response::toString).toList())));
    }

    private static RedisFacts of(ServerInfo info, List<String> refusedCommands) {
        String valkey = info.field("valkey_version");
        return new RedisFacts(
                valkey.isEmpty() ? "Redis " + info.field("redis_version") : "Valkey " + valkey,
                refusedCommands,
                !info.field("maxmemory").equals("0"),
                info.field("maxmemory_policy"),
                info.field("aof_enabled").equals("1")
                        || !info.field("connected_slaves").equals("0"));
    }
}
