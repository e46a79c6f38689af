package dev.plaudit.testing;

import static dev.plaudit.testing.Patiently.awaiting;
import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.internal.tools.devserver.RedisServer;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A primary, its replica and three sentinels. */
public final class RedisSentinels extends RedisGroup {
    private static final Duration INFO_PERIOD = Duration.ofMillis(500);

    private static final String NAME = "mymaster";

    private final Duration timeout;
    private final List<RedisServer> sentinels;

    public RedisSentinels(Duration timeout, String... options) {
        super(2, options);
        this.timeout = timeout;
        RedisServer primary = servers().get(0);
        send(servers().get(1), "REPLICAOF", "127.0.0.1", primary.port());
        super.settle();
        String settings = """
                sentinel monitor %1$s 127.0.0.1 %2$d 2
                sentinel down-after-milliseconds %1$s %3$d
                sentinel failover-timeout %1$s 3000
                """.formatted(NAME, primary.port(), timeout.toMillis());
        sentinels =
                Stream.generate(() -> TestServers.sentinel(settings)).limit(3).toList();
        // Left alone, they take ten seconds to notice a replica, and rest for thirty after the machine has stalled.
        setInfoPeriod(INFO_PERIOD);
        sentinels.forEach(sentinel -> send(sentinel, "SENTINEL", "DEBUG", "PUBLISH-PERIOD", 500, "TILT-PERIOD", 1000));
        settle();
    }

    /** Meanwhile the sentinels do not ask the servers for INFO, and so miss that a replica has lost its primary. */
    public void withoutInfo(Runnable body) {
        setInfoPeriod(Duration.ofMinutes(10));
        try {
            body.run();
        } finally {
            setInfoPeriod(INFO_PERIOD);
        }
    }

    private void setInfoPeriod(Duration period) {
        sentinels.forEach(sentinel -> send(sentinel, "SENTINEL", "DEBUG", "INFO-PERIOD", period.toMillis()));
    }

    public List<RedisServer> sentinels() {
        return sentinels;
    }

    @Override
    public String url() {
        return urls(sentinels);
    }

    @Override
    public void promote(RedisServer replica) {
        awaiting("the sentinels promote the replica").ignoreExceptions().until(() -> {
            if (!primaries().contains(replica)) {
                send(sentinels.get(0), "SENTINEL", "FAILOVER", NAME);
            }
            return sentinels.stream().allMatch(sentinel -> names(sentinel, replica));
        });
    }

    /** The sentinels' own failover would leave two primaries for some seconds, so they are told of it afterwards. */
    @Override
    public void demote(RedisServer primary, Runnable pause) {
        RedisServer replica = replicaOf(primary);
        sentinels.forEach(sentinel -> send(sentinel, "SENTINEL", "REMOVE", NAME));
        awaiting("the failover begins").ignoreExceptions().until(() -> send(primary, "FAILOVER") != null);
        awaiting("the servers change roles").until(() -> primaries().equals(List.of(replica)));
        super.settle();
        pause.run();
        for (RedisServer sentinel : sentinels) {
            send(sentinel, "SENTINEL", "MONITOR", NAME, "127.0.0.1", replica.port(), 2);
            send(
                    sentinel,
                    "SENTINEL",
                    "SET",
                    NAME,
                    "down-after-milliseconds",
                    timeout.toMillis(),
                    "failover-timeout",
                    3000);
        }
    }

    @Override
    public void rejoin(RedisServer former) {
        RedisServer primary = primaryOf(0);
        former.start();
        send(former, "REPLICAOF", "127.0.0.1", primary.port());
    }

    @Override
    public void settle() {
        super.settle();
        RedisServer primary = primaryOf(0);
        awaiting("the sentinels agree")
                .until(() -> sentinels.stream().allMatch(sentinel -> names(sentinel, primary) && knowsAll(sentinel)));
    }

    @Override
    public void close() {
        sentinels.forEach(RedisServer::close);
        super.close();
    }

    private static boolean names(RedisServer sentinel, RedisServer primary) {
        return send(sentinel, "SENTINEL", "MASTER", NAME).get("port").toInteger() == primary.port();
    }

    private static boolean knowsAll(RedisServer sentinel) {
        Response replicas = send(sentinel, "SENTINEL", "REPLICAS", NAME);
        return send(sentinel, "SENTINEL", "SENTINELS", NAME).size() == 2
                && replicas.size() == 1
                && replicas.get(0).get("master-link-status").toString().equals("ok");
    }
}
