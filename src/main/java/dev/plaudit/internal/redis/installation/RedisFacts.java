package dev.plaudit.internal.redis.installation;

import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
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

    private static RedisFacts of(String info, List<String> refusedCommands) {
        String valkey = field(info, "valkey_version");
        return new RedisFacts(
                valkey.isEmpty() ? "Redis " + field(info, "redis_version") : "Valkey " + valkey,
                refusedCommands,
                !field(info, "maxmemory").equals("0"),
                field(info, "maxmemory_policy"),
                field(info, "aof_enabled").equals("1")
                        || !field(info, "connected_slaves").equals("0"));
    }

    /** Empty if there is none. */
    private static String field(String info, String name) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }
}
