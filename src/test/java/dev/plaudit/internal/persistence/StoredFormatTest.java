package dev.plaudit.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.runtime.ClasspathResources;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users have stored must open in every later release. These samples are from format 1, and are never to be edited. */
class StoredFormatTest {
    private static final long EPOCH = 1798231039346018L;

    @ParameterizedTest
    @CsvSource({"post:1, 3", "article:42, 15", "post:文/1, 14", "@:ann, 0"})
    void aResourceKeepsItsPartition(String name, int partition) {
        assertThat(Resource.named(name).partition(16)).isEqualTo(partition);
    }

    @Test
    void anUnflushedJournalReachesMySqlWhole() {
        try (TestService service = TestService.start("partitions: 1")) {
            assertThat(service.number("SELECT checksum FROM plaudit_migrations WHERE version = '1'"))
                    .isEqualTo(374826636);
            String stem = service.settings().redis().prefix() + ":{0}:";
            List<String[]> sample = ClasspathResources.text(getClass(), "format-1.txt")
                    .lines()
                    .map(line -> line.split(" ", -1))
                    .toList();

            service.restart("partitions: 1", () -> {
                service.sql("UPDATE plaudit_partitions SET format = 1, epoch = %1$d, version = %1$d".formatted(EPOCH));
                service.redis("DEL", stem + "v3:marker");
                service.redis("SET", stem + "marker", bytes(sample.get(0)[1]));
                service.redis("XADD", stem + "journal", sample.get(1)[0], "v1", bytes(sample.get(1)[1]));
            });

            Client api = service.api();
            assertThat(Client.strings(api.events(""), "op"))
                    .containsExactly("owner", "like", "like", "react", "unlike");
            assertThat(api.walk(Client.path("/v1/resources/post/%s/likes?limit=5", "文/1")))
                    .containsExactly(JsonObject.of(
                            "user",
                            "ann",
                            "reaction",
                            "love",
                            "likedAt",
                            "2020-01-02T03:04:05.000006Z",
                            "profile",
                            JsonObject.of("name", "Ann")));
            assertThat(api.user("w").getLong("received")).isEqualTo(1);
        }
    }

    private static Buffer bytes(String hex) {
        return Buffer.buffer(HexFormat.of().parseHex(hex));
    }
}
