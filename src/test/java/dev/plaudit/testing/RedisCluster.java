package dev.plaudit.testing;

import static dev.plaudit.testing.Patiently.awaiting;
import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.internal.tools.devserver.RedisServer;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Three primaries, each with a replica. */
public final class RedisCluster extends RedisGroup {
    private static final int SHARDS = 3;
    private static final int SLOTS = 16_384;

    public RedisCluster(Duration timeout, String... options) {
        super(2 * SHARDS, clustered(timeout, options));
        List<RedisServer> servers = servers();
        for (int n = 0; n < SHARDS; n++) {
            send(servers.get(n), "CLUSTER", "ADDSLOTSRANGE", n * SLOTS / SHARDS, (n + 1) * SLOTS / SHARDS - 1);
        }
        for (int n = 0; n < servers.size(); n++) {
            RedisServer newcomer = servers.get(n);
            send(newcomer, "CLUSTER", "SET-CONFIG-EPOCH", n + 1);
            servers.subList(0, n).forEach(other -> send(newcomer, "CLUSTER", "MEET", "127.0.0.1", other.port()));
        }
        for (int n = 0; n < SHARDS; n++) {
            RedisServer replica = servers.get(SHARDS + n);
            String primary = id(servers.get(n));
            awaiting("the replica meets its primary")
                    .ignoreExceptions()
                    .until(() -> send(replica, "CLUSTER", "REPLICATE", primary) != null);
        }
        settle();
    }

    @Override
    public RedisServer primaryOf(int partition) {
        int slot = slot(partition);
        int port = send(anyone(), "CLUSTER", "SLOTS").stream()
                .filter(range ->
                        range.get(0).toInteger() <= slot && slot <= range.get(1).toInteger())
                .findFirst()
                .orElseThrow()
                .get(2)
                .get(1)
                .toInteger();
        return servers().stream()
                .filter(server -> server.port() == port)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void promote(RedisServer replica) {
        send(replica, "CLUSTER", "FAILOVER", "TAKEOVER");
        awaitAgreement();
    }

    /** Takes the steps of a plain CLUSTER FAILOVER without its vote, which Redis can refuse for minutes after an earlier one. */
    @Override
    public void demote(RedisServer primary, Runnable pause) {
        send(primary, "CLIENT", "PAUSE", Duration.ofMinutes(5).toMillis(), "WRITE");
        promote(caughtUpReplicaOf(primary));
        awaiting("the primary steps down").until(() -> !primaries().contains(primary));
        send(primary, "CLIENT", "UNPAUSE");
        pause.run();
    }

    @Override
    public void settle() {
        super.settle();
        awaitAgreement();
    }

    /** Moves a partition's slot to the next primary, as a resharding does, with a pause when half of its keys are there. */
    public void move(int partition, Runnable halfWay) {
        int slot = slot(partition);
        List<RedisServer> primaries = primaries();
        RedisServer from = primaryOf(partition);
        RedisServer to = primaries.get((primaries.indexOf(from) + 1) % primaries.size());
        String heir = id(to);
        send(to, "CLUSTER", "SETSLOT", slot, "IMPORTING", id(from));
        send(from, "CLUSTER", "SETSLOT", slot, "MIGRATING", heir);
        migrate(slot, from, to, keys(from, slot) / 2);
        halfWay.run();
        while (keys(from, slot) > 0) {
            migrate(slot, from, to, 1000);
        }
        send(to, "CLUSTER", "SETSLOT", slot, "NODE", heir);
        send(from, "CLUSTER", "SETSLOT", slot, "NODE", heir);
        awaitAgreement();
    }

    private static void migrate(int slot, RedisServer from, RedisServer to, int most) {
        List<Object> arguments = new ArrayList<>(List.of("127.0.0.1", to.port(), "", 0, 20_000, "KEYS"));
        Response keys = send(from, "CLUSTER", "GETKEYSINSLOT", slot, most);
        keys.forEach(arguments::add);
        if (keys.size() > 0) {
            send(from, "MIGRATE", arguments.toArray());
        }
    }

    private void awaitAgreement() {
        awaiting("the cluster agrees on its slots")
                .until(() -> running().allMatch(RedisCluster::isUp)
                        && running().map(RedisCluster::owners).distinct().count() == 1);
    }

    private static boolean isUp(RedisServer server) {
        return send(server, "CLUSTER", "INFO").toString().contains("cluster_state:ok");
    }

    private static List<String> owners(RedisServer server) {
        return send(server, "CLUSTER", "SLOTS").stream()
                .map(range -> range.get(0) + " " + range.get(2).get(1))
                .toList();
    }

    private static int keys(RedisServer server, int slot) {
        return send(server, "CLUSTER", "COUNTKEYSINSLOT", slot).toInteger();
    }

    private int slot(int partition) {
        return send(anyone(), "CLUSTER", "KEYSLOT", "{" + partition + "}").toInteger();
    }

    private RedisServer anyone() {
        return running().findFirst().orElseThrow();
    }

    private static String id(RedisServer server) {
        return send(server, "CLUSTER", "MYID").toString();
    }

    /** A replica is listed, and may take over, only once it has been sent something: hence the frequent pings. */
    private static String[] clustered(Duration timeout, String... options) {
        String cluster = "--cluster-enabled yes --repl-ping-replica-period 1"
                + " --cluster-replica-validity-factor 0 --cluster-node-timeout " + timeout.toMillis();
        return Stream.concat(Stream.of(cluster.split(" ")), Stream.of(options)).toArray(String[]::new);
    }
}
