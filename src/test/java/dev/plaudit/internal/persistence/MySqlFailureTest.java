package dev.plaudit.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.Signals;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** MySQL goes away, stops taking writes, or goes back in time. */
class MySqlFailureTest {
    @AutoClose
    private static final MySqlServer MYSQL = TestServers.mysql();

    private static final AtomicInteger DATABASES = new AtomicInteger();

    @AutoClose
    private final Logs logs = new Logs();

    @AutoClose
    private TestService service;

    private Client api;

    private void start(String yaml) throws SQLException {
        MYSQL.start();
        String name = "failure_" + DATABASES.incrementAndGet();
        try (Connection admin = SharedServers.connect(MYSQL.url())) {
            admin.createStatement().execute("CREATE DATABASE " + name);
        }
        service = TestService.start(yaml, SharedServers.redisUrl(), MYSQL.url().replaceFirst("[^/]+$", name));
        api = service.api();
    }

    @Test
    void likesGoOnUpToTheBacklogLimitAndAllDrainAfterwards() throws SQLException {
        start("flush: {maxBacklog: 100}");
        api.likeDurably("post", "1", "first");
        api.summary("post", "2");
        MYSQL.kill();
        awaitState("down");

        api.batch(Crowd.likes("post", "1", Crowd.users("u", 99)));
        assertThat(status("PUT", "1", "u0?durable=true")).isEqualTo(503);
        assertThat(status("PUT", "cold", "a")).isEqualTo(503);
        assertThat(status("PUT", "2", "the-hundredth")).isEqualTo(200);
        assertThat(api.call("PUT", Client.likePath("post", "2", "one-too-many")).text())
                .contains("flush.maxBacklog");
        assertThat(api.count("post", "1")).isEqualTo(100);

        MYSQL.start();
        api.flush();
        assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isEqualTo(101);
        assertThat(logs.containing("MySQL is unavailable:")).hasSize(1);
        assertThat(logs.containing("MySQL is back")).hasSize(1);
    }

    @Test
    void whenRedisGoesDuringAnOutageTheStatusTellsThePeriodAndTheNumberThatWereLost() throws SQLException {
        start("flush: {lanes: 1}");
        api.likeDurably("post", "1", "first");
        Instant stored = Instant.now();
        MYSQL.kill();
        awaitState("down");
        Instant firstLost = Instant.parse(api.like("post", "1", "early").getString("likedAt"));
        api.batch(Crowd.likes("post", "1", Crowd.users("u", 303)));
        await().until(() -> service.metric("plaudit_backlog_changes") == 304);
        service.redis("DEL", service.keys("*").toArray());
        MYSQL.start();

        JsonObject lost = await().until(() -> api.get("/v1/status").getJsonObject("lost"), Objects::nonNull);

        assertThat(lost.getLong("changes")).isEqualTo(304);
        assertThat(lost.getInstant("from")).isBetween(stored, firstLost.plusSeconds(1));
        assertThat(logs.containing("This node had counted 304")).hasSize(1);
    }

    @Test
    void aViralPostTakesNearlyAllNewLikesThroughAnOutage() throws SQLException {
        start("");
        api.batch(Crowd.likes("post", "1", Crowd.users("u", 20_000)));
        String entry = service.keys("v3:e:post:1").get(0);
        await().until(() -> service.redis("HLEN", entry).toInteger() < 600);
        MYSQL.kill();
        awaitState("down");

        long taken = Futures.chunks(Crowd.likes("post", "1", Crowd.users("new", 5000)), 1000).stream()
                .map(ops -> api.call("POST", "/v1/batch", JsonObject.of("ops", new JsonArray(ops)))
                        .ok())
                .flatMap(answer -> Client.objects(answer, "results").stream())
                .filter(result -> result.getBoolean("changed", false))
                .count();
        assertThat(taken).isGreaterThanOrEqualTo(4750);
        assertThat(status("PUT", "1", "u0")).as("a forgotten liker").isEqualTo(503);

        MYSQL.start();
        api.flush();
        assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isEqualTo(20_000 + taken);
    }

    @Test
    void aFrozenMySqlHoldsUpOnlyWhatNeedsIt() throws SQLException {
        start("");
        api.likeDurably("post", "1", "a");
        Signals.freeze(MYSQL);
        try {
            assertThat(Crowd.together(3, n -> switch (n) {
                        case 0 -> status("PUT", "1", "b");
                        case 1 -> status("PUT", "cold", "a");
                        default -> api.call("GET", "/v1/users/a").status();
                    }))
                    .containsExactly(200, 503, 503);
            awaitState("down");
        } finally {
            Signals.thaw(MYSQL);
        }
        api.flush();
        assertThat(api.user("b").getLong("given")).isEqualTo(1);
    }

    @Test
    void aReadOnlyMySqlStillAnswersReads() throws SQLException {
        start("");
        api.likeDurably("post", "1", "a");
        service.sql("CREATE USER ordinary IDENTIFIED BY 'ordinary'");
        service.sql("GRANT ALL ON " + service.settings().mysql().server().database() + ".* TO ordinary");
        Map<String, String> environment = new HashMap<>(service.environment());
        environment.compute("PLAUDIT_MYSQL_URL", (name, url) -> url.replaceFirst("//.*@", "//ordinary:ordinary@"));
        service.close();
        try (Node node = Node.start(Settings.parse("", environment))) {
            api = new Client(node.port(), null);
            service.sql("SET GLOBAL read_only = ON");
            try {
                assertThat(status("PUT", "cold", "a")).isEqualTo(200);
                awaitState("unwritable");
                assertThat(api.call("GET", "/v1/users/a").ok().getMap())
                        .containsEntry("given", 1)
                        .containsEntry("fresh", false);
            } finally {
                service.sql("SET GLOBAL read_only = OFF");
            }
            api.flush();
            assertThat(api.user("a").getLong("given")).isEqualTo(2);
        }
    }

    @Test
    void aRestoredBackupIsNeverMixedWithNewerRedis() throws SQLException {
        start("");
        api.likeDurably("post", "1", "a");
        List<String> tables = Stream.of(
                        "likes", "resources", "counts_by_hour", "top_lists", "events", "partitions", "state")
                .map(table -> "plaudit_" + table)
                .toList();
        tables.forEach(table -> service.sql("CREATE TABLE backup_%1$s LIKE %1$s".formatted(table)));
        tables.forEach(table -> service.sql("INSERT INTO backup_%1$s SELECT * FROM %1$s".formatted(table)));
        long version = api.likeDurably("post", "1", "b").getLong("version");
        service.sql(tables.stream()
                .map("%1$s TO lost_%1$s, backup_%1$s TO %1$s"::formatted)
                .collect(Collectors.joining(", ", "RENAME TABLE ", "")));

        assertThat(api.call("GET", "/v1/users/b").status()).isEqualTo(503);
        awaitState("behind");
        await().until(() -> api.call("GET", "/v1/resources/post/1").status() == 503);
        assertThat(logs.containing("restore from a backup")).hasSize(1);

        service.redis("DEL", service.keys("*").toArray());
        api.flush();
        assertThat(api.likers("post", "1")).containsExactly("a");
        assertThat(api.summary("post", "1").getLong("version")).isGreaterThan(version);
    }

    @Test
    void aServerWithoutAutocommitOrUtcIsUsedAsAnyOther() throws SQLException {
        start("");
        service.restart("", () -> service.sql("SET GLOBAL autocommit = 0, time_zone = '+08:00'"));
        try {
            String likedAt = api.likeDurably("post", "1", "a").getString("likedAt");
            assertThat(Client.strings(api.walk("/v1/users/a/likes?limit=1"), "likedAt"))
                    .containsExactly(likedAt);
        } finally {
            service.sql("SET GLOBAL autocommit = 1, time_zone = '+00:00'");
        }
    }

    private int status(String method, String id, String rest) {
        return api.call(method, "/v1/resources/post/" + id + "/likes/" + rest).status();
    }

    private void awaitState(String state) {
        await().until(() -> api.get("/health/ready").getString("mysql").equals(state));
    }
}
