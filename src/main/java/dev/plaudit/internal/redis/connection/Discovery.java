package dev.plaudit.internal.redis.connection;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.config.Server;
import dev.plaudit.config.SettingsException;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Asks a sentinel or a cluster node which servers hold the data now. */
final class Discovery {
    /** @param failovers a sentinel's count of them, by which a stale view shows; 0 from any other informant */
    record ShardView(long failovers, List<Shard> shards) {}

    private Discovery() {}

    static Future<ShardView> askSentinel(PipelinedConnection link, Server sentinel, String masterName) {
        Future<Response> state = link.send(Request.cmd(Command.SENTINEL, "MASTER", masterName));
        Future<Response> primary = link.send(Request.cmd(Command.SENTINEL, "GET-MASTER-ADDR-BY-NAME", masterName));
        Future<Response> replicas = link.send(Request.cmd(Command.SENTINEL, "REPLICAS", masterName));
        return primary.compose(address -> {
            if (address == null) {
                return failedFuture(new SettingsException("redis.masterName is not a name that the sentinels know"));
            }
            Server found = sentinel.at(address.get(0).toString(), address.get(1).toInteger());
            return Future.all(state, replicas)
                    .map(both -> new ShardView(
                            state.result().get("config-epoch").toLong(),
                            List.of(Shard.whole(found, healthy(sentinel, replicas.result())))));
        });
    }

    private static List<Server> healthy(Server login, Response replicas) {
        List<Server> healthy = new ArrayList<>();
        for (Response replica : replicas) {
            if (replica.get("flags").toString().equals("slave")
                    && replica.get("master-link-status").toString().equals("ok")) {
                healthy.add(login.at(
                        replica.get("ip").toString(), replica.get("port").toInteger()));
            }
        }
        return healthy;
    }

    static Future<ShardView> askClusterNode(PipelinedConnection link, Server node) {
        return link.send(Request.cmd(Command.CLUSTER, "SLOTS")).map(ranges -> {
            List<Shard> shards = new ArrayList<>();
            for (Response range : ranges) {
                List<Server> servers = IntStream.range(2, range.size())
                        .mapToObj(i -> member(node, range.get(i)))
                        .toList();
                shards.add(new Shard(
                        range.get(0).toInteger(),
                        range.get(1).toInteger(),
                        servers.get(0),
                        servers.subList(1, servers.size())));
            }
            return new ShardView(0, shards);
        });
    }

    /** A node that names no host means the one that it was reached at. */
    private static Server member(Server asked, Response member) {
        String host = member.get(0) == null ? "" : member.get(0).toString();
        return asked.at(host.isEmpty() ? asked.host() : host, member.get(1).toInteger());
    }
}
