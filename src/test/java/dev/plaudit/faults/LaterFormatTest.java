package dev.plaudit.faults;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.config.SettingsException;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A later release has begun to take over the stores while this one runs. */
class LaterFormatTest {
    private static final String SETTINGS = "partitions: 1";

    @AutoClose
    private final Logs logs = new Logs();

    @AutoClose
    private final TestService service = TestService.start(SETTINGS);

    @BeforeEach
    void like() {
        service.api().likeDurably("post", "1", "ann");
    }

    @Test
    void inMySql() {
        service.sql("UPDATE plaudit_partitions SET format = 4");

        assertRefused("MySQL holds data of format 4");
    }

    @Test
    void inRedis() {
        String marker = service.keys("v3:marker").get(0);
        service.redis("SETRANGE", marker, 1, "\4");
        byte[] later = service.redis("GET", marker).toBytes();

        assertRefused("Redis holds data of format 4");
        assertThat(service.redis("GET", marker).toBytes()).isEqualTo(later);
    }

    private void assertRefused(String reason) {
        awaiting("the status, the log and the metric").untilAsserted(() -> {
            assertThat(service.problems("refusing")).anyMatch(detail -> detail.contains(reason));
            assertThat(logs.containing(reason)).isNotEmpty();
            assertThat(service.failures("flush", "refusing")).isPositive();
        });
        assertThat(service.api()
                        .call("PUT", Client.likePath("post", "1", "bob") + "?durable=true")
                        .status())
                .isEqualTo(503);
        assertThatThrownBy(() -> service.another(SETTINGS))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining(reason);
        assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isEqualTo(1);
    }
}
