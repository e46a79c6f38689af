package dev.plaudit.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Certificates;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A sentinel with a login of its own, which names its primary by an address that no certificate lists. Both want a client
 * certificate.
 */
class SecuredSentinelTest {
    private static final int PRIMARY_PORT = Ports.free();
    private static final int SENTINEL_PORT = Ports.free();

    private static Certificates certificates;
    private static RedisServer primary;
    private static RedisServer sentinel;

    private final Map<String, String> settings = new HashMap<>(
            TestService.environment("rediss://:of-data@localhost:" + SENTINEL_PORT, SharedServers.newDatabase()));

    @BeforeAll
    static void startServers(@TempDir Path folder) {
        certificates = new Certificates(folder);
        String tls = """
                tls-cert-file %s
                tls-key-file %s
                tls-ca-cert-file %s
                """.formatted(
                certificates.certificate("named"), certificates.key("named"), certificates.certificate("authority"));
        primary = TestServers.redis((tls + "requirepass of-data\ntls-port " + PRIMARY_PORT)
                .replaceAll("(?m)^", "--")
                .split("\\s"));
        sentinel = TestServers.sentinel(tls + """
                tls-port %d
                tls-replication yes
                user default off
                user watcher on >of-sentinels +@all &*
                sentinel monitor mymaster 127.0.0.1 %d 1
                sentinel auth-pass mymaster of-data
                """.formatted(SENTINEL_PORT, PRIMARY_PORT));
    }

    @AfterAll
    static void stopServers() {
        sentinel.close();
        primary.close();
    }

    @BeforeEach
    void setEverything() {
        settings.put("PLAUDIT_REDIS_MODE", "sentinel");
        settings.put("PLAUDIT_REDIS_SENTINEL_USER", "watcher");
        settings.put("PLAUDIT_REDIS_SENTINEL_PASSWORD", "of-sentinels");
        settings.put("PLAUDIT_REDIS_CA_FILE", certificates.certificate("authority"));
        settings.put("PLAUDIT_REDIS_CERT_FILE", certificates.certificate("client"));
        settings.put("PLAUDIT_REDIS_KEY_FILE", certificates.key("client"));
    }

    @Test
    void aDiscoveredServerMayShowACertificateForTheNameInTheUrl() {
        assertItWorks();
    }

    @Test
    void addressesInTheUrlNeedTheNameThatTheCertificatesList() {
        settings.put("PLAUDIT_REDIS_URL", "rediss://:of-data@127.0.0.1:" + SENTINEL_PORT);
        assertRefused("redis.tlsServerName");

        settings.put("PLAUDIT_REDIS_TLS_SERVER_NAME", "other.example.com");
        assertRefused("redis.tlsServerName");

        settings.put("PLAUDIT_REDIS_TLS_SERVER_NAME", "localhost");
        assertItWorks();
    }

    @Test
    void theDataServersLoginDoesNotOpenTheSentinel() {
        settings.keySet().removeIf(name -> name.contains("_SENTINEL_"));

        assertRefused("redis.sentinelPassword");
    }

    @Test
    void withoutAClientCertificateTheStartSaysSo() {
        settings.keySet().removeIf(name -> name.endsWith("_CERT_FILE") || name.endsWith("_KEY_FILE"));

        assertRefused("certFile");
    }

    private void assertItWorks() {
        try (Node node = Node.start(Settings.parse("", settings))) {
            assertThat(new Client(node.port(), null)
                            .likeDurably("post", "1", "ann")
                            .getLong("count"))
                    .isEqualTo(1);
        }
    }

    private void assertRefused(String advice) {
        assertThatThrownBy(() -> Node.start(Settings.parse("", settings)).close())
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining(advice)
                .hasMessageNotContainingAny("of-data", "of-sentinels");
    }
}
