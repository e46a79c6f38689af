package dev.plaudit.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Servers and proxies on which the promises would not hold are refused at the start, with the cause. */
class UnfitServersTest {
    @AutoClose
    private static final MySqlServer MYSQL =
            TestServers.mysql("--log-bin=binlog", "--server-id=1", "--binlog-format=ROW");

    @AutoClose
    private static final RedisServer REDIS = TestServers.redis();

    @Test
    void aBinaryLogOfStatementsIsRefusedAndAMixedOneWorks() throws SQLException {
        sql("SET GLOBAL binlog_format = 'STATEMENT'");
        try {
            assertRefused(REDIS.url(), MYSQL.url(), "binlog_format", "ROW or MIXED");
        } finally {
            sql("SET GLOBAL binlog_format = 'MIXED'");
        }
        try (TestService service = TestService.start("mysql: {tablePrefix: mixed_}", REDIS.url(), MYSQL.url())) {
            assertThat(service.api().likeDurably("post", "1", "ann").getLong("count"))
                    .isEqualTo(1);
        }
    }

    @Test
    void aPacketLimitBelowOneMebibyteIsRefusedAndLongerListsAreSplit() throws SQLException {
        sql("SET GLOBAL max_allowed_packet = 524288");
        assertRefused(REDIS.url(), MYSQL.url(), "max_allowed_packet", "1M or more");

        sql("SET GLOBAL max_allowed_packet = 1048576");
        try (TestService service = TestService.start("mysql: {tablePrefix: small_}", REDIS.url(), MYSQL.url())) {
            service.sql("CREATE TABLE wide (id INT PRIMARY KEY, content BLOB)");
            StoreAccess stores = new StoreAccess(service.vertx(), service.settings());
            List<String> contents = IntStream.range(0, 100)
                    .mapToObj(n -> n + "赞".repeat(10_000))
                    .toList();
            List<Object[]> rows = IntStream.range(0, 100)
                    .mapToObj(n -> SqlSession.row(n, contents.get(n)))
                    .toList();

            List<Integer> found = stores.run(() -> stores.database()
                    .write(session -> session.insert("wide", rows, "")
                            .compose(inserted -> session.runBy(
                                    contents.subList(0, 40),
                                    some -> Sql.of("DELETE FROM wide WHERE content")
                                            .in(some)))
                            .compose(deleted -> session.listBy(
                                    contents,
                                    some -> Sql.of("SELECT id FROM wide WHERE content")
                                            .in(some),
                                    row -> row.getInteger(0)))));

            assertThat(found)
                    .containsExactlyElementsOf(IntStream.range(40, 100).boxed().toList());
        }
    }

    @Test
    void anEd25519LoginIsRefusedWithTheStatementThatChangesIt() throws SQLException {
        try (Connection connection = SharedServers.connect(MYSQL.url())) {
            assumeTrue(connection.getMetaData().getDatabaseProductVersion().contains("MariaDB"));
        }
        sql("INSTALL SONAME 'auth_ed25519'");
        sql("CREATE USER edwards@'127.0.0.1' IDENTIFIED VIA ed25519 USING PASSWORD('word')");
        sql("GRANT ALL ON plaudit.* TO edwards@'127.0.0.1'");

        assertRefused(
                REDIS.url(), "mysql://edwards:word@127.0.0.1:" + MYSQL.port() + "/plaudit", "ed25519", "ALTER USER");
    }

    @Test
    void aTableThatIsNotInnoDbIsRefusedUnlessItIsTheApplications() throws SQLException {
        sql("CREATE TABLE plaudit_notes (id INT) ENGINE = MyISAM");
        TestService.start("", REDIS.url(), MYSQL.url()).close();
        sql("ALTER TABLE plaudit_state ENGINE = MyISAM");
        try {
            assertRefused(REDIS.url(), MYSQL.url(), "not InnoDB", ": plaudit_state (MyISAM).");
        } finally {
            sql("ALTER TABLE plaudit_state ENGINE = InnoDB");
        }
    }

    @Test
    void aShardedRedisThatLooksStandaloneIsExplained() {
        try (RedisServer redis = TestServers.redis("--cluster-enabled", "yes");
                TcpProxy proxy = new TcpProxy(redis.port())) {
            RedisAdmin.send(redis, "CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
            proxy.rewrite("cluster_enabled:1", "cluster_enabled:0");
            assertRefused(proxy.url(redis.url()), MYSQL.url(), "CROSSSLOT", "several shards", "redis.mode: cluster");
        }
    }

    @Test
    void aProxyThatDropsSessionSettingsIsRefused() {
        try (TcpProxy proxy = new TcpProxy(MYSQL.port())) {
            proxy.rewrite("SET SESSION wait_timeout", "SET        @wait_timeout");

            assertRefused(REDIS.url(), proxy.url(MYSQL.url()), "drops session settings", "ProxySQL");
        }
    }

    /** Redis keeps SAVE from scripts, with the words that ElastiCache Serverless has for TIME. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "call('TIME')|call('SAVE')|scripts need TIME",
                "master_replid2|something_else|INFO has no master_replid2"
            })
    void aRedisThatWithholdsWhatScriptsNeedIsRefused(String from, String to, String cause) {
        try (RedisServer redis = TestServers.redis();
                TcpProxy proxy = new TcpProxy(redis.port())) {
            proxy.rewrite(from, to);

            assertRefused(proxy.url(redis.url()), MYSQL.url(), "redis.url", cause);
        }
    }

    private static void assertRefused(String redisUrl, String mysqlUrl, String... words) {
        assertThatThrownBy(() -> TestService.start("", redisUrl, mysqlUrl).close())
                .isInstanceOf(SettingsException.class)
                .hasMessageContainingAll(words);
    }

    private static void sql(String text) throws SQLException {
        try (Connection connection = SharedServers.connect(MYSQL.url());
                Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }
}
