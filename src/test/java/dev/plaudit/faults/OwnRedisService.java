package dev.plaudit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.redis.client.Response;
import java.util.Map;

/** A service of two partitions on a Redis of its own, which it reaches through a link that can be disturbed. */
final class OwnRedisService implements AutoCloseable {
    final Logs logs = new Logs();
    final RedisServer redis = TestServers.redis("--repl-diskless-sync-delay", "0");
    final TcpProxy link = new TcpProxy(redis.port());
    final TestService node;
    final Client api;
    private final String yaml;

    /** @param settings the inside of a YAML map */
    OwnRedisService(String settings) {
        yaml = "{partitions: 2, %s}".formatted(settings);
        node = TestService.start(yaml, link.url(redis.url()), SharedServers.newDatabase());
        api = node.api();
    }

    /** A second node, whose link is never disturbed. */
    TestService nodeOn(RedisServer server) {
        return node.another(yaml, Map.of("PLAUDIT_REDIS_URL", server.url()));
    }

    Response send(String command, Object... arguments) {
        return RedisAdmin.send(redis, command, arguments);
    }

    /** The one key of a post's partition that ends so. */
    String key(String post, String ending) {
        Response found = send("KEYS", "*:{" + partitionOf(post) + "}:*" + ending);
        assertThat(found).hasSize(1);
        return found.get(0).toString();
    }

    int like(String post, String user) {
        return api.call("PUT", Client.likePath("post", post, user)).status();
    }

    /** Checks the cache, MySQL's rows, and that the two agree. */
    void assertLikers(String post, String... users) {
        api.flush();
        assertThat(api.count("post", post)).isEqualTo(users.length);
        assertThat(api.likers("post", post)).containsExactlyInAnyOrder(users);
        assertThat(node.sql("SELECT user_id FROM plaudit_likes WHERE resource_id = '" + post + "'"))
                .map(row -> row.get(0))
                .containsExactlyInAnyOrder(users);
        assertThat(api.verify(false)).isEmpty();
    }

    static int partitionOf(String post) {
        return new Resource("post", post).partition(2);
    }

    /** The first of some posts that is in that partition. */
    static String postIn(int partition, String stem) {
        return Crowd.users(stem, 100).stream()
                .filter(post -> partitionOf(post) == partition)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() {
        link.release();
        node.close();
        link.close();
        redis.close();
        logs.close();
    }
}
