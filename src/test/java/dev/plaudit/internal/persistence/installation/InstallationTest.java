package dev.plaudit.internal.persistence.installation;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A copy of the tables must not start on the Redis of the original, and the original must always start. */
class InstallationTest {
    private static final String SETTINGS = "{partitions: 2, flush: {interval: 1h}}";

    @AutoClose
    private static final MySqlServer FIRST = TestServers.mysql();

    @AutoClose
    private static final MySqlServer SECOND = TestServers.mysql();

    @AutoClose
    private static final RedisServer REDIS = TestServers.redis();

    private static final AtomicInteger DATABASES = new AtomicInteger();

    private final String name = "likes_" + DATABASES.incrementAndGet();
    private final String url = create(FIRST, name);

    @AutoClose
    private final TestService service = TestService.start(SETTINGS, REDIS.url(), url);

    @BeforeEach
    void like() {
        service.api().likeDurably("post", "1", "flushed");
    }

    @Test
    void aCopyUnderAnotherTablePrefixIsRefused() throws SQLException {
        copyTables(url, "staging_");

        assertRefused(() -> service.another(SETTINGS, Map.of("PLAUDIT_MYSQL_TABLE_PREFIX", "staging_"))
                .close());
        assertThat(service.api().likeDurably("post", "1", "bo").getLong("count"))
                .isEqualTo(2);
    }

    @Test
    void aCopyUnderAnotherNameIsRefusedWhileNoNodeRuns() throws SQLException {
        String copy = copyTo(FIRST, name + "_staging");
        service.close();

        assertRefused(() -> startOn(copy).close());
    }

    @Test
    void anOlderCopyOnAnotherServerIsRefusedWhileNoNodeRuns() throws SQLException {
        String copy = copyTo(SECOND, name);
        service.api().likeDurably("post", "1", "later");
        service.close();

        assertRefused(() -> startOn(copy).close());
    }

    @Test
    void anIdenticalCopyOnAnotherServerIsRefusedEachTime() throws SQLException {
        String copy = copyTo(SECOND, name);
        service.api().like("post", "1", "unflushed");

        assertRefused(() -> startOn(copy).close());
        assertRefused(() -> startOn(copy).close());

        service.another(SETTINGS).close();
        assertThat(service.sql("SELECT user_id FROM plaudit_likes")).hasSize(2);
    }

    @Test
    void aNodeStartsAfterMySqlHasFailedOver() throws SQLException {
        service.close();

        try (TestService promoted = startOn(copyTo(SECOND, name))) {
            assertThat(promoted.api().likeDurably("post", "1", "bo").getLong("count"))
                    .isEqualTo(2);
        }
    }

    @Test
    void aNodeStartsWhileAnotherStillReadsTheDemotedMySql() throws SQLException {
        String promoted = copyTo(SECOND, name);
        service.sql("SET GLOBAL read_only = ON");
        try (TestService node = startOn(promoted)) {
            assertThat(node.api().count("post", "1")).isEqualTo(1);
        } finally {
            service.sql("SET GLOBAL read_only = OFF");
        }
    }

    @Test
    void severalNodesJoinARunningOneAtOnce() {
        List<TestService> nodes = Crowd.together(3, n -> service.another(SETTINGS));
        try {
            assertThat(nodes).allMatch(node -> node.api().count("post", "1") == 1);
        } finally {
            nodes.forEach(TestService::close);
        }
    }

    @Test
    void aRunningNodeClaimsAnEmptiedRedisAgain() throws SQLException {
        service.redis("FLUSHALL");
        awaiting("the claim").until(() -> !service.keys("installation").isEmpty());
        service.api().flush();
        String copy = copyTo(FIRST, name + "_staging");

        assertRefused(() -> startOn(copy).close());
    }

    @Test
    void theDocumentedMoveKeepsAnUnflushedLike() throws SQLException {
        try (MySqlLock held = service.holdFlush()) {
            service.api().like("post", "1", "unflushed");
            // Stops the last flush, as a crash would.
            RedisAdmin.send(REDIS, "ACL", "SETUSER", "default", "-@scripting");
        }
        service.close();
        RedisAdmin.send(REDIS, "ACL", "SETUSER", "default", "+@all");
        assertThat(service.sql("SELECT user_id FROM plaudit_likes")).hasSize(1);
        String moved = copyTo(SECOND, name + "_moved");

        RedisAdmin.send(REDIS, "DEL", key("installation"));

        try (TestService node = startOn(moved)) {
            node.api().flush();
            assertThat(node.sql("SELECT user_id FROM plaudit_likes")).hasSize(2);
        }
        assertRefused(() -> startOn(url).close());
    }

    @Test
    void theDocumentedRestoreAcceptsAnOlderBackup() throws SQLException {
        String backup = copyTo(SECOND, name);
        service.api().likeDurably("post", "1", "later");
        service.close();

        RedisAdmin.send(REDIS, "DEL", keys().toArray());

        try (TestService node = startOn(backup)) {
            assertThat(node.api().likers("post", "1")).containsExactly("flushed");
        }
    }

    /** A format-1 node names no database in Redis. It shows only by reading its markers and its checkpoints. */
    @Test
    void besideRunningFormat1NodesOnlyTheirOwnTablesAreAccepted() throws SQLException {
        service.close();
        RedisAdmin.send(REDIS, "DEL", keys().toArray());
        RedisAdmin.send(
                REDIS,
                "EVAL",
                "redis.call('SET', KEYS[1], struct.pack('>ddddddds', 5, 5, 5, 0, 0, 0, 0, 'x'))",
                1,
                key("marker"));
        String original = format1Tables(create(FIRST, name + "_original"));
        String copy = format1Tables(create(FIRST, name + "_staging"));

        try (Connection oldNode = SharedServers.connect(original)) {
            Crowd.during(n -> pollAsFormat1(oldNode), () -> {
                assertRefused(() -> startOn(copy).close());
                startOn(original).close();
            });
        }
    }

    private void pollAsFormat1(Connection oldNode) {
        RedisAdmin.send(REDIS, "MGET", key("marker"));
        try (Statement statement = oldNode.createStatement()) {
            statement.execute("SELECT partition_no, epoch, version FROM plaudit_checkpoints ORDER BY partition_no");
        } catch (SQLException failure) {
            assertThat(failure.getMessage())
                    .as("only the upgrade stops an old node")
                    .contains("doesn't exist");
        }
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }

    private static String format1Tables(String url) throws SQLException {
        try (Connection connection = SharedServers.connect(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE plaudit_checkpoints (partition_no SMALLINT NOT NULL PRIMARY KEY,"
                    + " epoch BIGINT NOT NULL, version BIGINT NOT NULL)");
            statement.execute("INSERT INTO plaudit_checkpoints VALUES (0, 5, 5), (1, 0, 0)");
        }
        return url;
    }

    private TestService startOn(String mysqlUrl) {
        return service.another(SETTINGS, Map.of("PLAUDIT_MYSQL_URL", mysqlUrl));
    }

    private void assertRefused(ThrowingCallable start) {
        List<String> before = markers();
        assertThatThrownBy(start)
                .isInstanceOf(SettingsException.class)
                .hasMessageContainingAll("redis.prefix", "docs/operations.md");
        assertThat(markers()).isEqualTo(before);
    }

    private List<String> markers() {
        return keys().stream()
                .filter(key -> key.endsWith("marker"))
                .sorted()
                .map(key -> key
                        + Arrays.toString(RedisAdmin.send(REDIS, "DUMP", key).toBytes()))
                .toList();
    }

    private List<String> keys() {
        return RedisAdmin.send(REDIS, "KEYS", service.settings().redis().prefix() + ":*").stream()
                .map(Object::toString)
                .toList();
    }

    private String key(String suffix) {
        return service.settings().redis().prefix() + ":{0}:" + suffix;
    }

    private static String create(MySqlServer server, String database) {
        try (Connection admin = SharedServers.connect(server.url());
                Statement statement = admin.createStatement()) {
            statement.execute("CREATE DATABASE " + database);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        return server.url().replaceFirst("[^/]+$", database);
    }

    private String copyTo(MySqlServer server, String database) throws SQLException {
        String copy = create(server, database);
        copyTables(copy, "plaudit_");
        return copy;
    }

    private void copyTables(String targetUrl, String prefix) throws SQLException {
        try (Connection source = service.connect();
                Connection target = SharedServers.connect(targetUrl)) {
            for (List<String> row : service.sql("SHOW TABLES")) {
                String table = row.get(0);
                String definition =
                        service.sql("SHOW CREATE TABLE " + table).get(0).get(1);
                target.createStatement().execute(definition.replace("plaudit_", prefix));
                ResultSet rows = source.createStatement().executeQuery("SELECT * FROM " + table);
                int columns = rows.getMetaData().getColumnCount();
                PreparedStatement insert = target.prepareStatement("INSERT INTO %s VALUES (?%s)"
                        .formatted(table.replace("plaudit_", prefix), ",?".repeat(columns - 1)));
                while (rows.next()) {
                    for (int column = 1; column <= columns; column++) {
                        insert.setObject(column, rows.getObject(column));
                    }
                    insert.execute();
                }
            }
        }
    }
}
