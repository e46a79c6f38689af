package dev.plaudit.internal.mysql.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogSearchTest {

    private static final int CHANGES = 40_000;

    @AutoClose
    private final TestService service = TestService.start("");

    private final Client api = service.api();
    private long first;

    /** More than one slice's worth, written with SQL, which is quicker. The log's end stays out of the index. */
    @BeforeEach
    void fill() {
        first = Moment.now().minus(Duration.ofMinutes(1)).micros();
        service.sql("""
                INSERT INTO plaudit_events (seq, op, source, type, resource_id, user_id, reaction, owner_id, liked_at, like_count, version, partition_no)
                WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 199)
                SELECT %d + i, 'like', 'user', IF(i MOD 9000 = 1, 'rare', 'post'), i MOD 700, CONCAT('u', i MOD 9973), 'like',
                    CONCAT('o', i MOD 1023), '2020-01-01', 1, i + 1, 0
                FROM (SELECT a.n * 200 + b.n AS i FROM r a, r b) numbered""".formatted(first));
        service.sql("REPLACE INTO plaudit_state VALUES ('log.head', %1$d), ('log.folded', %1$d)"
                .formatted(first + CHANGES - 1));
        await().until(() ->
                service.number("SELECT COUNT(*) FROM plaudit_event_index") == CHANGES / BlockFilter.CHANGES);
    }

    @Test
    void everyFilterFindsWhatAScanDoesInBothOrders() {
        Map<String, String> filters = Map.of(
                "user=u77", "user_id = 'u77'",
                "user=nobody", "FALSE",
                "owner=o90", "owner_id = 'o90'",
                "type=rare", "type = 'rare'",
                "type=post&id=50", "type = 'post' AND resource_id = '50'");
        Runnable compare = () -> filters.forEach((filter, condition) -> {
            for (int limit : List.of(7, 1000)) {
                assertThat(walk(filter + "&limit=" + limit)).as(filter).isEqualTo(scan(condition, ""));
                assertThat(walk(filter + "&order=newest&limit=" + limit))
                        .as(filter)
                        .isEqualTo(scan(condition, "DESC"));
            }
        });
        compare.run();

        service.sql("DELETE FROM plaudit_event_index");
        service.sql("UPDATE plaudit_state SET content = '0' WHERE name = 'log.indexed'");
        compare.run();
    }

    @Test
    void aKeyWithSeveralTypesFindsThoseOfEach() {
        try (TestService node = service.another(
                "auth: {keys: {k: {secret: " + Tokens.FORUM_KEY + ", may: read, types: [absent, rare]}}}")) {
            Client scoped = node.api().as(Tokens.FORUM_KEY);

            assertThat(Client.strings(scoped.events(""), "version")).isEqualTo(scan("type = 'rare'", ""));
            assertThat(Client.strings(scoped.events("&id=1"), "version"))
                    .isEqualTo(scan("type = 'rare' AND resource_id = '1'", ""));
        }
    }

    @Test
    void blocksThatTheIndexRulesOutAreNotRead() {
        service.sql("UPDATE plaudit_events SET user_id = 'unindexed' WHERE seq = " + (first + 5000));

        assertThat(walk("user=unindexed")).isEmpty();
    }

    @Test
    void anErasureScrubsEveryBlockAndItsFilter() {
        String filters =
                "SELECT COUNT(DISTINCT bits) FROM (SELECT bits FROM plaudit_event_index UNION SELECT bits FROM before_erasure) f";
        service.sql("CREATE TABLE before_erasure SELECT bits FROM plaudit_event_index");
        long before = service.number(filters);

        api.admin("DELETE", "/users/u5000", null, "removed");
        api.admin("DELETE", "/users/u5000", null, "removed");

        assertThat(scan("user_id = 'u5000'", "")).isEmpty();
        await().until(() -> service.number("SELECT SUM(stale) FROM plaudit_event_index") == 0);
        assertThat(service.number(filters)).isEqualTo(before + 4);
        assertThat(walk("user=u5001")).hasSize(4);
    }

    private List<String> scan(String condition, String direction) {
        return service
                .sql("SELECT version FROM plaudit_events WHERE " + condition + " ORDER BY seq " + direction)
                .stream()
                .map(row -> row.get(0))
                .toList();
    }

    private List<String> walk(String options) {
        JsonObject page = api.get("/v1/events?" + options);
        List<String> versions = new ArrayList<>(Client.strings(Client.objects(page, "items"), "version"));
        while (page.getBoolean("more")) {
            page = api.get("/v1/events?" + options + "&after=" + page.getString("next"));
            versions.addAll(Client.strings(Client.objects(page, "items"), "version"));
        }
        assertThat(page.getString("next") == null).isEqualTo(options.contains("newest"));
        return versions;
    }
}
