package dev.plaudit.internal.persistence;

import static dev.plaudit.testing.Patiently.awaiting;
import static dev.plaudit.testing.RedisAdmin.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.config.Server;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Starts on every row and key of a format-1 node that was killed while MySQL was away. The samples are never to be edited.
 * On each of four posts, MySQL has ann's and bob's likes. The journals add cy's, take bob's, and change ann's to "love".
 */
class Format1UpgradeTest {
    private static final String SETTINGS =
            "{partitions: 2, log: {retention: 36500d}, types: {post: {reactions: [like, love]}}}";
    private static final List<String> POSTS = List.of("1", "2", "3", "4");

    @AutoClose
    private static final RedisServer REDIS = TestServers.redis();

    private final String mysqlUrl = SharedServers.newDatabase();

    @BeforeEach
    void restoreSamples() throws SQLException {
        Server mysql = Server.parse("url", mysqlUrl, List.of("mysql"), 3306);
        Flyway.configure()
                .dataSource(
                        "jdbc:mariadb://" + mysql.address() + "/" + mysql.database() + "?allowPublicKeyRetrieval=true",
                        mysql.user(),
                        mysql.password().reveal())
                .locations("classpath:dev/plaudit/internal/mysql")
                .table("plaudit_migrations")
                .placeholders(Map.of("prefix", "plaudit_"))
                .load()
                .migrate();
        StoredSample.restore(1, REDIS, mysqlUrl);
    }

    @Test
    void everyRowAndEveryUnflushedChangeIsKept() {
        assertUpgradesWhole();
    }

    /** Before the old markers are fenced, before their journals are read, and before those are deleted. */
    @ParameterizedTest
    @ValueSource(strings = {"setrange", "xrange", "unlink"})
    void anUpgradeThatStopsInRedisIsFinishedByTheNextStart(String command) {
        send(REDIS, "ACL", "SETUSER", "default", "-" + command);
        assertThatThrownBy(this::start).hasMessageContaining("redis.url");
        send(REDIS, "ACL", "SETUSER", "default", "+@all");

        assertUpgradesWhole();
    }

    /** In the middle of a journal's transaction, and after the journal has been deleted but before MySQL says so. */
    @ParameterizedTest
    @CsvSource({
        "INSERT ON plaudit_events, TRUE",
        "UPDATE ON plaudit_checkpoints, NEW.partition_no = 1 AND NEW.epoch = 0"
    })
    void anUpgradeThatStopsInMySqlIsFinishedByTheNextStart(String event, String condition) throws SQLException {
        StoredSample.execute(
                mysqlUrl,
                List.of(
                        "CREATE TRIGGER stop BEFORE %s FOR EACH ROW IF %s THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'stopped'; END IF"
                                .formatted(event, condition)));
        assertThatThrownBy(this::start).hasMessageContaining("stopped");
        StoredSample.execute(mysqlUrl, List.of("DROP TRIGGER stop"));

        assertUpgradesWhole();
    }

    @Test
    void nodesThatUpgradeAtOnceDoubleNothing() {
        Crowd.together(2, n -> start()).forEach(TestService::close);

        assertUpgradesWhole();
    }

    @Test
    void anOldJournalThatIsGoneIsReportedAsALoss() {
        send(REDIS, "DEL", "plaudit:{0}:journal");

        try (TestService service = start()) {
            assertThat(service.api().likers("post", "4")).containsExactly("ann", "bob");
            assertThat(service.metric("plaudit_data_losses_total")).isEqualTo(1);
        }
    }

    private void assertUpgradesWhole() {
        try (TestService service = start()) {
            Client api = service.api();
            for (String post : POSTS) {
                assertThat(api.likers("post", post)).containsExactly("ann", "cy");
                assertThat(api.summary("post", post).getJsonObject("reactions"))
                        .isEqualTo(JsonObject.of("like", 1, "love", 1));
                assertThat(Client.strings(api.events("&type=post&id=" + post), "op"))
                        .containsExactly("owner", "like", "like", "like", "unlike", "react");
            }
            assertThat(api.user("w").getLong("received")).isEqualTo(8);
            assertThat(api.user("ann").getJsonObject("profile")).isEqualTo(JsonObject.of("name", "Zoë"));
            assertThat(api.like("post", "idle", "ann").getBoolean("changed")).isFalse();
            assertThat(api.verify(false)).isEmpty();
            assertThat(service.metric("plaudit_data_losses_total")).isZero();
            awaiting("nothing of format 1 stays in Redis for good")
                    .untilAsserted(() -> assertThat(service.keys("*"))
                            .filteredOn(key -> service.redis("TTL", key).toLong() == -1)
                            .allMatch(key -> key.contains(":v3:") || key.endsWith(":installation")));
        }
    }

    private TestService start() {
        return TestService.start(SETTINGS, REDIS.url(), mysqlUrl, "plaudit");
    }
}
