package dev.plaudit.testing;

import static dev.plaudit.testing.Patiently.awaiting;
import static dev.plaudit.testing.RedisAdmin.info;
import static dev.plaudit.testing.RedisAdmin.number;
import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.config.RedisSettings;
import dev.plaudit.internal.tools.devserver.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Redis servers of one service. This is a single one; its subclasses give each primary a replica. */
public class RedisGroup implements AutoCloseable {
    private final List<RedisServer> servers;

    RedisGroup(int size, String... options) {
        String[] all = Stream.concat(Stream.of("--repl-diskless-sync-delay", "0"), Stream.of(options))
                .toArray(String[]::new);
        servers = Stream.generate(() -> TestServers.redis(all)).limit(size).toList();
    }

    /** @param timeout how long a primary may be silent before its replica takes over */
    public static RedisGroup start(RedisSettings.Mode mode, Duration timeout, String... options) {
        return switch (mode) {
            case STANDALONE -> new RedisGroup(1, options);
            case SENTINEL -> new RedisSentinels(timeout, options);
            case CLUSTER -> new RedisCluster(timeout, options);
        };
    }

    /** For {@code redis.url}. */
    public String url() {
        return urls(servers);
    }

    /** Those that hold data. */
    public final List<RedisServer> servers() {
        return servers;
    }

    public RedisServer primaryOf(int partition) {
        return primaries().get(0);
    }

    public final List<RedisServer> primaries() {
        return running().filter(server -> info(server, "role").equals("master")).toList();
    }

    public final RedisServer replicaOf(RedisServer primary) {
        return running()
                .filter(server -> number(server, "master_port") == primary.port())
                .findFirst()
                .orElseThrow();
    }

    /** Waits until the replica has all that was written so far, and keeps the rest from it until the primary restarts. */
    public final RedisServer cutOffReplica(RedisServer primary) {
        RedisServer replica = caughtUpReplicaOf(primary);
        send(primary, "ACL", "SETUSER", "default", "-psync", "-sync");
        send(primary, "CLIENT", "KILL", "TYPE", "replica");
        return replica;
    }

    /** Makes a replica the primary now, whatever has become of its own. */
    public void promote(RedisServer replica) {
        throw new IllegalStateException("a single server has no replica");
    }

    /**
     * Makes a primary a replica with no loss, while its clients stay connected. A single server follows one that never
     * answers, for the length of the pause.
     */
    public void demote(RedisServer primary, Runnable pause) {
        try (TcpProxy silent = new TcpProxy(primary.port())) {
            silent.hold();
            send(primary, "REPLICAOF", "127.0.0.1", silent.port());
            pause.run();
            send(primary, "REPLICAOF", "NO", "ONE");
        }
    }

    /** Starts a former primary, as a replica of the one that took over. */
    public void rejoin(RedisServer former) {
        former.start();
    }

    /** Until every replica follows its primary, and all agree on who those are. */
    public void settle() {
        awaiting("each replica follows a primary")
                .until(() -> servers.size() == 1
                        || 2 * running().filter(RedisGroup::follows).count() == servers.size());
    }

    @Override
    public void close() {
        servers.forEach(RedisServer::close);
    }

    final RedisServer caughtUpReplicaOf(RedisServer primary) {
        RedisServer replica = replicaOf(primary);
        long written = number(primary, "master_repl_offset");
        awaiting("the replica catches up").until(() -> number(replica, "slave_repl_offset") >= written);
        return replica;
    }

    final Stream<RedisServer> running() {
        return servers.stream().filter(RedisServer::isRunning);
    }

    static String urls(List<RedisServer> servers) {
        return servers.stream().map(RedisServer::url).collect(Collectors.joining(","));
    }

    private static boolean follows(RedisServer server) {
        return info(server, "master_link_status").equals("up");
    }
}
