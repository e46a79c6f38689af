package dev.plaudit.chaos.failures;

import static dev.plaudit.testing.RedisAdmin.number;
import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.chaos.history.Population;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.RedisCluster;
import dev.plaudit.testing.TcpProxy;
import io.vertx.redis.client.Response;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The failures of Redis that must lose nothing. */
public record RedisFailures(Deployment deployment, Random random) {
    /** Gives a key another type, and leaves its expiry alone. */
    private static final String DAMAGE = """
            if redis.call('EXISTS', KEYS[1]) == 0 then return end
            local ttl = redis.call('PTTL', KEYS[1])
            redis.call('DEL', KEYS[1])
            redis.call('LPUSH', KEYS[1], 'damage')
            if ttl > 0 then redis.call('PEXPIRE', KEYS[1], ttl) end""";

    public List<InjectedFailure> all() {
        List<InjectedFailure> all = new ArrayList<>(List.of(
                onAnyPrimary("Redis frozen", primary -> Pauses.whileFrozen(primary.pid(), () -> Pauses.outage(random))),
                onAnyPrimary("Redis killed", primary -> Pauses.whileKilled(primary, random)),
                onAnyPrimary("Redis full", this::fill),
                onAnyPrimary("Redis evicting", this::evict),
                onAnyPrimary("Redis's scripts flushed", primary -> send(primary, "SCRIPT", "FLUSH")),
                onAnyPrimary("Redis refusing writes", this::refuseWrites),
                onAnyPrimary("Redis refusing a command", this::refuseCommand),
                onAnyPrimary(
                        "Redis demoted", primary -> deployment.redis().demote(primary, () -> Pauses.outage(random))),
                onAnyPrimary("keys damaged", this::damageKeys),
                new InjectedFailure("journals trimmed", this::trimFlushedChanges)));
        if (deployment.redis() instanceof RedisCluster cluster) {
            all.add(new InjectedFailure("slots moving", () -> moveSlots(cluster)));
        }
        if (!deployment.redisLinks().isEmpty()) {
            all.add(new InjectedFailure("a link to Redis stalled", this::stallLink));
        }
        return all;
    }

    private InjectedFailure onAnyPrimary(String name, Consumer<RedisServer> failure) {
        return new InjectedFailure(name, () -> {
            failure.accept(deployment.redis().primaryOf(random.nextInt(Population.PARTITIONS)));
            deployment.redis().settle();
        });
    }

    private void fill(RedisServer primary) {
        send(primary, "CONFIG", "SET", "maxmemory-policy", "noeviction", "maxmemory", 1);
        Pauses.outage(random);
        send(primary, "CONFIG", "SET", "maxmemory", 0, "maxmemory-policy", "volatile-lru");
    }

    /** Lowers the limit until some keys go, and holds it there. */
    private void evict(RedisServer primary) {
        long evicted = number(primary, "evicted_keys");
        long used = number(primary, "used_memory");
        for (int percent = 98; percent > 0 && number(primary, "evicted_keys") == evicted; percent -= 2) {
            send(primary, "CONFIG", "SET", "maxmemory", used * percent / 100);
        }
        Pauses.outage(random);
        send(primary, "CONFIG", "SET", "maxmemory", 0);
        deployment.note(number(primary, "evicted_keys") - evicted + " keys were evicted");
    }

    private void refuseWrites(RedisServer primary) {
        send(primary, "CONFIG", "SET", "min-replicas-to-write", 9);
        Pauses.outage(random);
        send(primary, "CONFIG", "SET", "min-replicas-to-write", 0);
    }

    /** Scripts then fail half-way. */
    private void refuseCommand(RedisServer primary) {
        List<String> commands = List.of("xadd", "hset", "zadd", "hdel", "persist", "pexpire");
        String command = commands.get(random.nextInt(commands.size()));
        deployment.note(command + " is refused");
        send(primary, "ACL", "SETUSER", "default", "-" + command);
        Pauses.outage(random);
        send(primary, "ACL", "SETUSER", "default", "+@all");
    }

    private void damageKeys(RedisServer primary) {
        List<String> keys = new ArrayList<>(send(primary, "KEYS", "*}:*[eof]:*:r*").stream()
                .map(Response::toString)
                .sorted()
                .toList());
        Collections.shuffle(keys, random);
        keys.stream().limit(20).forEach(key -> send(primary, "EVAL", DAMAGE, 1, key));
    }

    /** Takes away what the nodes' copies have yet to follow, but nothing that MySQL lacks. */
    private void trimFlushedChanges() throws SQLException {
        List<RedisServer> primaries = IntStream.range(0, Population.PARTITIONS)
                .mapToObj(deployment.redis()::primaryOf)
                .toList();
        for (int round = 0; round < 10; round++) {
            deployment
                    .checkpoints()
                    .forEach((partition, version) -> send(
                            primaries.get(partition),
                            "XTRIM",
                            deployment.journalKey(partition),
                            "MINID",
                            version + "-1"));
        }
    }

    private void moveSlots(RedisCluster cluster) {
        for (int moved = 0; moved < 3; moved++) {
            cluster.move(random.nextInt(Population.PARTITIONS), () -> Pauses.millis(random.nextInt(400)));
        }
    }

    /** Longer than a request may take. What the node sent meanwhile reaches Redis afterwards. */
    private void stallLink() {
        TcpProxy link = deployment.redisLinks().get(random.nextInt(2));
        link.hold();
        Pauses.millis(random.nextInt(5000, 7000));
        link.releaseAndDrain();
    }
}
