package dev.plaudit.cluster;

import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Programs;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Certificates;
import io.vertx.core.Vertx;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Servers as a cloud provides them: TLS, passwords, and no CONFIG. */
class ManagedServersTest {
    private static final String REDIS_PASSWORD = "pass/w@rd-of-redis";
    private static final int TLS_PORT = Ports.free();
    private static final AtomicInteger SERVICES = new AtomicInteger();

    private static Certificates certificates;

    private static RedisServer redis;
    private static MySqlServer mysql;

    private final Map<String, String> settings =
            new HashMap<>(TestService.environment(redisUrl("127.0.0.1", REDIS_PASSWORD), mysql.url()));

    @BeforeAll
    static void startServers(@TempDir Path folder) {
        certificates = new Certificates(folder);
        redis = TestServers.redis(
                "--tls-port",
                Integer.toString(TLS_PORT),
                "--tls-cert-file",
                certificates.certificate("server"),
                "--tls-key-file",
                certificates.key("server"),
                "--tls-auth-clients",
                "no",
                "--requirepass",
                REDIS_PASSWORD,
                "--user",
                "likes",
                "on",
                ">of-likes",
                "~test-*",
                "+@all",
                "-@admin",
                "--rename-command",
                "CONFIG",
                "");
        mysql = TestServers.mysql(
                "--ssl-cert=" + certificates.certificate("server"),
                "--ssl-key=" + certificates.key("server"),
                "--ssl-ca=" + certificates.certificate("authority"),
                "--require-secure-transport=ON");
    }

    @AfterAll
    static void stopServers() {
        redis.close();
        mysql.close();
    }

    @BeforeEach
    void trustTheAuthority() {
        settings.put("PLAUDIT_MYSQL_TABLE_PREFIX", "t" + SERVICES.incrementAndGet() + "_");
        settings.put("PLAUDIT_REDIS_CA_FILE", certificates.certificate("authority"));
        settings.put("PLAUDIT_MYSQL_CA_FILE", certificates.certificate("authority"));
    }

    @Test
    void aLikeReachesMySqlOverTlsWithAPasswordAndWithoutConfig() {
        assertItWorks();
    }

    @Test
    void aRedisUserNeedsOnlyThePrefixAndNoAdminCommands() {
        settings.put("PLAUDIT_REDIS_URL", "rediss://likes:of-likes@127.0.0.1:" + TLS_PORT + "/3");

        assertItWorks();
    }

    @Test
    void requiredEncryptsWithoutAnAuthority() {
        settings.remove("PLAUDIT_MYSQL_CA_FILE");
        settings.put("PLAUDIT_MYSQL_SSL_MODE", "required");

        assertItWorks();
    }

    @Test
    void verifyCaAcceptsAnotherHostName() {
        settings.put("PLAUDIT_MYSQL_URL", mysql.url().replace("127.0.0.1", "localhost"));
        settings.put("PLAUDIT_MYSQL_SSL_MODE", "verify_ca");

        assertItWorks();
    }

    @ParameterizedTest
    @CsvSource({"PLAUDIT_REDIS_CA_FILE, redis.url", "PLAUDIT_MYSQL_CA_FILE, mysql.url"})
    void aCertificateFromAnotherAuthorityIsRefused(String variable, String setting) {
        settings.put(variable, certificates.certificate("stranger"));

        assertThat(refusal()).contains(setting, "certificate");
    }

    @ParameterizedTest
    @CsvSource({"PLAUDIT_REDIS_URL, redis.url", "PLAUDIT_MYSQL_URL, mysql.url"})
    void aCertificateForAnotherHostIsRefused(String variable, String setting) {
        settings.put(variable, settings.get(variable).replace("127.0.0.1", "localhost"));

        assertThat(refusal()).contains(setting, "localhost");
    }

    /** Flyway has a driver of its own, which a start meets first. */
    @ParameterizedTest
    @CsvSource({"stranger, 127.0.0.1", "authority, localhost"})
    void thePoolChecksCertificatesAsTheMigrationsDo(String authority, String host) {
        settings.put("PLAUDIT_MYSQL_CA_FILE", certificates.certificate(authority));
        settings.put("PLAUDIT_MYSQL_URL", mysql.url().replace("127.0.0.1", host));
        Vertx vertx = Vertx.vertx();
        try {
            Database database = new Database(vertx, Settings.parse("", settings).mysql(), new NodeState(), "test", 1);

            assertThatThrownBy(
                            () -> database.probe(session -> succeededFuture()).await())
                    .hasStackTraceContaining("SSLHandshakeException");
        } finally {
            vertx.close().await();
        }
    }

    @Test
    void aWrongRedisPasswordIsRefusedAndNotRepeated() {
        settings.put("PLAUDIT_REDIS_URL", redisUrl("127.0.0.1", "wrong-" + REDIS_PASSWORD));

        assertThat(refusal()).contains("redis.url", "WRONGPASS");
    }

    @Test
    void plainTextToAMySqlThatForbidsItIsRefused() {
        settings.remove("PLAUDIT_MYSQL_CA_FILE");

        assertThat(refusal()).contains("mysql.url");
    }

    @Test
    void verifyCaWithNoFileTrustsTheAuthoritiesOfTheJvm(@TempDir Path folder) {
        settings.remove("PLAUDIT_MYSQL_CA_FILE");
        settings.put("PLAUDIT_MYSQL_SSL_MODE", "verify_ca");
        Programs.run(
                folder,
                Programs.ofJdk("keytool"),
                "-importcert",
                "-noprompt",
                "-file",
                certificates.certificate("authority"),
                "-keystore",
                "trusted.jks",
                "-storetype",
                "JKS",
                "-storepass",
                "not-a-secret");
        System.setProperty(
                "javax.net.ssl.trustStore", folder.resolve("trusted.jks").toString());
        try {
            assertItWorks();
        } finally {
            System.clearProperty("javax.net.ssl.trustStore");
        }
    }

    @Test
    void aMySqlUserWhoNeedsAClientCertificateIsRefusedWithoutOne() throws SQLException {
        String login = "jdbc:mariadb://127.0.0.1:" + mysql.port() + "/?sslMode=trust";
        try (Connection connection = DriverManager.getConnection(login, MySqlServer.USER, mysql.password());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE USER certified@'127.0.0.1' IDENTIFIED BY 'word' REQUIRE X509");
            statement.execute("GRANT ALL ON plaudit.* TO certified@'127.0.0.1'");
        }
        settings.put("PLAUDIT_MYSQL_URL", "mysql://certified:word@127.0.0.1:" + mysql.port() + "/plaudit");
        assertThat(refusal()).contains("mysql.url", "mysql.certFile");

        settings.put("PLAUDIT_MYSQL_CERT_FILE", certificates.certificate("client"));
        settings.put("PLAUDIT_MYSQL_KEY_FILE", certificates.key("client"));
        assertItWorks();
    }

    @Test
    void aRedisCertificateThatListsTheAddressNeedNotListTheServerName() {
        settings.put("PLAUDIT_REDIS_TLS_SERVER_NAME", "redis.example.com");

        assertItWorks();
    }

    private void assertItWorks() {
        try (Node node = Node.start(Settings.parse("", settings))) {
            Client api = new Client(node.port(), null);
            api.likeDurably("post", "1", "ann");
            assertThat(api.user("ann").getLong("given")).isEqualTo(1);
        }
    }

    private String refusal() {
        Throwable refusal =
                catchThrowable(() -> Node.start(Settings.parse("", settings)).close());
        assertThat(refusal).isInstanceOf(SettingsException.class);
        assertThat(Throwables.getStackTrace(refusal)).doesNotContain("rd-of-redis", mysql.password());
        return refusal.getMessage();
    }

    private static String redisUrl(String host, String password) {
        return "rediss://:" + URLEncoder.encode(password, UTF_8) + "@" + host + ":" + TLS_PORT;
    }
}
