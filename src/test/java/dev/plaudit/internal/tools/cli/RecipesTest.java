package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs the commands of docs/import.md as they are written there, with only the old system's address replaced. */
class RecipesTest {
    @AutoClose
    private static final TestService service = TestService.start("");

    private final Client api = service.api();

    @Test
    void oneTableForAllTypesKeepsTheEarliestOfRepeatedRows() throws Exception {
        String old = database(
                "CREATE TABLE `like` (id BIGINT PRIMARY KEY, type TINYINT, user_id BIGINT, owner_id BIGINT, create_time DATETIME)",
                """
                INSERT INTO `like` VALUES (1, 1, 7, 100, '2020-03-01 10:00:00'), (2, 1, 7, 100, '2020-01-01 10:00:00'),
                  (3, 1, 9007199254740993, 100, '2020-02-01 10:00:00'), (4, 2, 7, 100, '2020-04-01 10:00:00')""");

        recipe("One table for all types", old).expect(0);

        assertThat(likes("article", "100"))
                .containsExactly("7 2020-01-01T10:00:00.000000Z", "9007199254740993 2020-02-01T10:00:00.000000Z");
        assertThat(likes("comment", "100")).containsExactly("7 2020-04-01T10:00:00.000000Z");
        assertThat(api.summary("article", "100").getString("owner")).isNull();
    }

    @Test
    void aTableWithADeletedFlagGivesStandingLikesAndTheirAuthors() throws Exception {
        String old = database(
                "CREATE TABLE article (id BIGINT PRIMARY KEY, author_id VARCHAR(20))",
                "CREATE TABLE user_like_article (user_id BIGINT, article_id BIGINT, deleted BIT(1), gmt_create DATETIME)",
                "INSERT INTO article VALUES (200, 'writer')",
                """
                INSERT INTO user_like_article VALUES (1, 200, 0, '2020-01-02 08:00:00'), (1, 200, 1, '2020-01-01 08:00:00'),
                  (2, 200, 1, '2020-01-03 08:00:00'), (3, 201, 0, '2020-01-04 08:00:00')""");

        assertThat(recipe("A table with a deleted flag", old).expect(0).out()).contains("2 rows marked as deleted");

        assertThat(likes("article", "200")).containsExactly("1 2020-01-02T00:00:00.000000Z");
        assertThat(api.likers("article", "201")).containsExactly("3");
        assertThat(api.user("writer").getLong("received")).isEqualTo(1);
    }

    @Test
    void redisSortedSetsGiveEveryMemberWithItsScoreAsTheTime() throws Exception {
        try (RedisServer old = TestServers.redis()) {
            send(old, "ZADD", "post:likes:sorted:a:1", 1700000000123L, "Zoë", 1600000000000L, "007");
            send(old, "ZADD", "post:views:a:1", 1700000000123L, "passer-by");
            send(
                    old,
                    "EVAL",
                    "for n = 1, 1500 do redis.call('ZADD', KEYS[1], 1700000000000 + n, n) end",
                    1,
                    "post:likes:sorted:2");

            recipe("Redis sorted sets", old.url()).expect(0);
        }

        assertThat(likes("post", "a:1"))
                .containsExactly("007 2020-09-13T12:26:40.000000Z", "Zoë 2023-11-14T22:13:20.123000Z");
        assertThat(api.count("post", "2")).isEqualTo(1_500);
    }

    @Test
    void aRedisClusterIsReadMasterByMaster() {
        int busPort = Ports.free();
        try (RedisServer low = clusterNode(busPort, 0, 8191);
                RedisServer high = clusterNode(Ports.free(), 8192, 16383)) {
            send(high, "CLUSTER", "MEET", "127.0.0.1", low.port(), busPort);
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> Stream.of(low, high)
                            .allMatch(node -> send(node, "CLUSTER", "INFO").contains("cluster_state:ok")));
            send(low, "ZADD", "likes:{b}", 1700000000000L, "x");
            send(high, "ZADD", "likes:{a}", 1700000000000L, "y");

            CommandResult.of(at(service, "import", "--from=" + low.url(), "--pattern=likes:{*}", "--type=spread"))
                    .expect(0);
        }

        assertThat(api.likers("spread", "b")).containsExactly("x");
        assertThat(api.likers("spread", "a")).containsExactly("y");
    }

    @Test
    void aTimestampIsAnInstantWhateverTheZone() throws SQLException {
        String old = database(
                "CREATE TABLE t (created_at TIMESTAMP(3))", "INSERT INTO t VALUES (FROM_UNIXTIME(1700000000.5))");

        CommandResult.of(at(
                        service,
                        "import",
                        "--from=" + old,
                        "--zone=Asia/Shanghai",
                        "--type=stamped",
                        "--query=SELECT 1 AS resource, 2 AS user, created_at FROM t"))
                .expect(0);

        assertThat(likes("stamped", "1")).containsExactly("2 2023-11-14T22:13:20.500000Z");
    }

    @Test
    void aQueryCannotChangeTheOldDatabase() throws SQLException {
        String old = database("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");

        assertThat(CommandResult.of(at(service, "import", "--from=" + old, "--query=DELETE FROM t"))
                        .expect(2)
                        .err())
                .contains("READ ONLY");
    }

    /** A shell splits the command into words, as the reader's would. */
    private static CommandResult recipe(String heading, String from) throws IOException {
        Matcher command = Pattern.compile("(?s)### " + heading + "\n.*?```sh\n\\./plaudit (.*?)```")
                .matcher(Files.readString(Path.of("docs/import.md")));
        assertThat(command.find()).as(heading).isTrue();
        Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\0' " + command.group(1)).start();
        String[] words = Pattern.compile("\0")
                .splitAsStream(new String(shell.getInputStream().readAllBytes(), UTF_8))
                .map(word -> word.contains("example.com") ? from : word)
                .toArray(String[]::new);
        return CommandResult.of(at(service, words));
    }

    private static String database(String... statements) throws SQLException {
        String url = SharedServers.newDatabase();
        try (Connection connection = SharedServers.connect(url);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return url;
    }

    private static RedisServer clusterNode(int busPort, int firstSlot, int lastSlot) {
        RedisServer node = TestServers.redis("--cluster-enabled", "yes", "--cluster-port", Integer.toString(busPort));
        send(node, "CLUSTER", "ADDSLOTSRANGE", firstSlot, lastSlot);
        return node;
    }

    private static String send(RedisServer server, String command, Object... arguments) {
        Redis client = Redis.createClient(service.vertx(), server.url());
        return String.valueOf(client.send(Request.cmd(Command.create(command), arguments))
                .eventually(client::close)
                .await());
    }

    private List<String> likes(String type, String id) {
        return api.walk(Client.path("/v1/resources/%s/%s/likes?order=oldest", type, id)).stream()
                .map(liker -> liker.getString("user") + " " + liker.getString("likedAt"))
                .toList();
    }
}
