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
import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.Vertx;
import java.net.URLEncoder;
import java.nio.file.Path;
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
            Database database = new Database(vertx, Settings.parse("", settings).mysql(), new NodeState(), 1);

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
