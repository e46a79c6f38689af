package dev.plaudit.internal.persistence;

import static dev.plaudit.testing.Patiently.awaiting;
import static dev.plaudit.testing.RedisAdmin.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Starts on every row and key of a format-2 node that was killed before a flush. The samples are never to be edited. The same
 * writes were made to the resources {@code flushed}, which MySQL has, and {@code waiting}, which only the journals have.
 */
class Format2UpgradeTest {
    private static final String SETTINGS = """
            partitions: 2
            log: {retention: 36500d}
            types:
              vote: {reactions: [up, down], weights: {down: -1}}
              mix: {anyReaction: true, perUser: 3, maxAmount: 9}
              late: {lateWrites: 36500d}
            """;

    @AutoClose
    private static final RedisServer REDIS = TestServers.redis();

    private final String mysqlUrl = SharedServers.newDatabase();

    @BeforeEach
    void restoreSamples() throws SQLException {
        StoredSample.restore(2, REDIS, mysqlUrl);
    }

    @Test
    void everyRowAndEveryUnflushedChangeIsKept() {
        assertUpgradesWhole();
    }

    @Test
    void anUpgradeThatStopsHasShutOldNodesOutAndIsFinishedByTheNextStart() {
        send(REDIS, "ACL", "SETUSER", "default", "-unlink");
        assertThatThrownBy(this::start).hasMessageContaining("redis.url");
        send(REDIS, "ACL", "SETUSER", "default", "+@all");

        assertThat(List.of(0, 1))
                .allSatisfy(partition -> assertThat(send(REDIS, "GET", "plaudit:{" + partition + "}:v2:marker")
                                .toBytes())
                        .startsWith('P', 3));
        assertUpgradesWhole();
    }

    @Test
    void oldNodesFindOneMarkerOfALaterFormatAndTheOthersOpenAtAnEpochOfNoEntry() {
        start().close();

        List<ByteBuffer> markers = Stream.of(0, 1)
                .map(partition -> ByteBuffer.wrap(send(REDIS, "GET", "plaudit:{" + partition + "}:v2:marker")
                        .toBytes()))
                .toList();
        assertThat(markers).filteredOn(marker -> marker.get(1) == 3).hasSize(1);
        assertThat(markers)
                .filteredOn(marker -> marker.get(1) == 2)
                .singleElement()
                .returns(1.0, marker -> marker.getDouble(2));
    }

    private void assertUpgradesWhole() {
        try (TestService service = start()) {
            Client api = service.api();
            for (String id : List.of("flushed", "waiting")) {
                assertThat(api.summary("vote", id).getMap())
                        .containsAllEntriesOf(Map.of("count", 2, "score", 5, "base", 7, "owner", "zoe", "parent", "p"));
                assertThat(Client.strings(api.events("&type=vote&id=" + id), "op"))
                        .containsExactly("like", "like", "like", "react", "unlike", "owner");
                assertThat(api.get(Client.likePath("mix", id, "ann")).getJsonObject("chosen"))
                        .isEqualTo(JsonObject.of("🎉", 4, "ok", 1));
                assertThat(api.attempt(Client.op("like", "late", id, "ann").put("at", "2020-01-01T00:00:00Z")))
                        .isEqualTo("superseded");
            }
            assertThat(api.events("")).noneMatch(change -> change.containsKey("score"));
            assertThat(api.attempt(Client.op("like", "mix", "flushed", "bob"))).isEqualTo("locked");
            assertThat(api.attempt(Client.op("like", "vote", "other", "spam"))).isEqualTo("blocked");
            assertThat(api.user("zoe").getLong("score")).isEqualTo(10);
            assertThat(api.user("ann").getJsonObject("profile")).isEqualTo(JsonObject.of("name", "Zoë"));

            assertThat(api.unblock("spam")).isEqualTo(2);
            assertThat(api.summary("mix", "kept").getJsonObject("reactions")).isEqualTo(JsonObject.of("a", 1, "b", 1));
            assertThat(api.summary("mix", "reduced").getJsonObject("reactions")).isEqualTo(JsonObject.of("b", 1));
            assertThat(api.verify(false)).isEmpty();
            assertThat(service.metric("plaudit_data_losses_total")).isZero();
            awaiting("nothing of format 2 stays in Redis for good")
                    .untilAsserted(() -> assertThat(service.keys("*"))
                            .noneMatch(key -> key.matches(".*}:(v2:journal|pinned|[eof]:.*)")));
            assertThat(service.keys("v2:marker"))
                    .hasSize(2)
                    .allMatch(key -> service.redis("PTTL", key).toLong() > 0);
        }
    }

    private TestService start() {
        return TestService.start(SETTINGS, REDIS.url(), mysqlUrl, "plaudit");
    }
}
