package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.config.Server;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Sorted sets of users scored by time, one set for each resource. Scanning never holds up the server, and what it may
 * return twice is only a repeated row.
 *
 * @param caFile whom to trust on rediss://, in place of the system's authorities
 */
public record RedisSource(
        Server server, KeyPattern pattern, @Nullable Path caFile) implements RowSource {
    private static final List<String> NAMES = List.of("resource", "user", "likedAt");

    @Override
    public void read(Sink sink) throws IOException {
        sink.header(NAMES);
        Vertx vertx = Vertx.vertx();
        try {
            AtomicBoolean found = new AtomicBoolean();
            for (Server master : masters(vertx)) {
                BlockingRedisConnection connection = new BlockingRedisConnection(vertx, master, caFile);
                connection.scan(
                        cursor -> Request.cmd(Command.SCAN)
                                .arg(cursor)
                                .arg("MATCH")
                                .arg(pattern.glob()),
                        keys -> {
                            for (Response key : keys) {
                                found.set(true);
                                readKey(connection, key, sink);
                            }
                        });
            }
            if (!found.get()) {
                throw new IOException("Redis at " + server.address() + " has no key like " + pattern.glob()
                        + "; check --pattern and the database number");
            }
        } finally {
            vertx.close().await();
        }
    }

    /** SCAN sees one node's keys, so a cluster is read node by node. */
    private List<Server> masters(Vertx vertx) {
        BlockingRedisConnection connection = new BlockingRedisConnection(vertx, server, caFile);
        if (!connection.send(Request.cmd(Command.INFO, "cluster")).toString().contains("cluster_enabled:1")) {
            return List.of(server);
        }
        List<Server> masters = new ArrayList<>();
        for (Response slots : connection.send(Request.cmd(Command.CLUSTER, "SLOTS"))) {
            String host = slots.get(2).get(0).toString();
            masters.add(server.at(
                    host.isEmpty() ? server.host() : host, slots.get(2).get(1).toInteger()));
        }
        return masters.stream().distinct().toList();
    }

    private void readKey(BlockingRedisConnection connection, Response key, Sink sink) {
        String type =
                connection.send(Request.cmd(Command.TYPE).arg(key.toBytes())).toString();
        if (!type.equals("zset") && !type.equals("none")) {
            sink.reject("key " + key, "is a " + type + ", not a sorted set");
            return;
        }
        Cell resource = pattern.resource(key.toBytes());
        connection.scan(cursor -> Request.cmd(Command.ZSCAN).arg(key.toBytes()).arg(cursor), pairs -> {
            for (int i = 0; i < pairs.size(); i += 2) {
                Cell user = Cell.ofUtf8(pairs.get(i).toBytes());
                Cell time = Cell.of(digits(pairs.get(i + 1).toString()));
                String location = TerminalText.line("key " + key + ", member " + user.text());
                sink.row(new InputRow(location, NAMES, List.of(resource, user, time)));
            }
        });
    }

    /** Newer servers print a round score as 1.7e+12, which unlike a spreadsheet's has lost nothing. */
    private static String digits(String score) {
        return score.contains("e") ? new BigDecimal(score).toPlainString() : score;
    }
}
