package dev.plaudit.internal.persistence.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.persistence.upkeep.Retention;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldTest {

    private static final String FOLDED_LIKES = "SELECT COALESCE(SUM(likes), 0) FROM"
            + " (SELECT * FROM plaudit_counts_by_hour UNION ALL SELECT * FROM plaudit_counts_by_day) c WHERE of_owner = ";

    @Test
    void nodesThatFoldAtOnceCountEachChangeOnce() {
        try (TestService one = TestService.start("types: {post: {reactions: [like, love]}}");
                TestService two = one.another("types: {post: {reactions: [like, love]}}")) {
            Random random = new Random(1);
            Crowd.during(
                    n -> one.api()
                            .batch(IntStream.range(0, 30)
                                    .mapToObj(i -> randomOp(random))
                                    .toList()),
                    () -> Crowd.together(4, thread -> {
                        for (int n = 0; n < 4; n++) {
                            assertThat((thread % 2 == 0 ? one : two).api().verify(false))
                                    .isEmpty();
                        }
                        return true;
                    }));
            one.api().flush();

            assertThat(one.api().verify(false)).isEmpty();
            assertThat(one.number(FOLDED_LIKES + 0))
                    .isPositive()
                    .isEqualTo(one.number("SELECT COUNT(*) FROM plaudit_likes"));
            assertThat(one.number(FOLDED_LIKES + 1)).isEqualTo(one.number("SELECT SUM(likes) FROM plaudit_owner_sums"));
        }
    }

    @Test
    void theFlushGoesOnWhileTheFoldIsHeldUpAndRetentionWaitsForIt() {
        try (TestService service = TestService.start("log: {retention: 200ms}")) {
            service.api().likeDurably("post", "1", "a");
            service.api().verify(false);
            try (MySqlLock held = holdFold(service)) {
                service.api().likeDurably("post", "1", "b");
                StoreAccess stores = new StoreAccess(service.vertx(), service.settings());
                stores.run(new Retention(stores.database(), Duration.ZERO)::purgeLog);

                assertThat(service.sql("SELECT user_id FROM plaudit_events")).containsExactly(List.of("b"));
                assertThat(service.number(FOLDED_LIKES + 0)).isEqualTo(1);
            }

            await().until(() -> service.number("SELECT COUNT(*) FROM plaudit_events") == 0);
            assertThat(service.number(FOLDED_LIKES + 0)).isEqualTo(2);
        }
    }

    @Test
    void anErasureWaitsForTheFoldAndLeavesTheIdInNoTable() {
        try (TestService service = TestService.start("")) {
            Client api = service.api();
            api.batch(
                    List.of(Client.op("like", "post", "1", "a", "owner", "leaver", "likedAt", "2020-01-01T00:00:00Z")));
            api.flush();
            api.verify(false);
            try (MySqlLock held = holdFold(service)) {
                api.like("post", "1", "leaver");

                assertThat(api.call("DELETE", "/v1/admin/users/leaver").ok().getBoolean("done"))
                        .isFalse();
                assertThat(service.number("SELECT COUNT(*) FROM plaudit_events WHERE owner_id = 'leaver'"))
                        .isGreaterThan(2);
            }
            api.admin("DELETE", "/users/leaver", null, "removed");

            for (List<String> table : service.sql("SHOW TABLES")) {
                assertThat(service.sql("SELECT * FROM " + table.get(0)).toString())
                        .as(table.get(0))
                        .doesNotContain("leaver");
            }
            assertThat(api.verify(false)).isEmpty();
        }
    }

    @Test
    void hoursThatNobodyReadsJoinTheirDays() {
        try (TestService service = TestService.start("")) {
            service.api()
                    .batch(List.of(
                            Client.op("like", "post", "1", "a", "owner", "w", "likedAt", "2020-01-01T05:00:00Z")));
            service.api().flush();
            service.api().verify(false);
            service.restart("", () -> {
                service.sql("UPDATE plaudit_counts_by_day SET period_start = '2020-01-01 05:00:00'");
                service.sql("INSERT INTO plaudit_counts_by_hour SELECT * FROM plaudit_counts_by_day");
                service.sql("DELETE FROM plaudit_counts_by_day");
                service.sql("DELETE FROM plaudit_top_lists");
                service.sql("UPDATE plaudit_folded_types SET due_at = '2020-01-01'");
            });

            await().until(() -> service.number("SELECT COUNT(*) FROM plaudit_counts_by_hour") == 0);
            assertThat(service.sql("SELECT id, HOUR(period_start), likes FROM plaudit_counts_by_day"))
                    .containsExactly(List.of("1", "0", "1"), List.of("w", "0", "1"));
        }
    }

    /** The new tables as the migration leaves them, filled in while likes go on. */
    @Test
    void afterAnUpgradeEverythingIsCountedFromTheLikes() {
        try (TestService service = TestService.start("types: {post: {reactions: [like, love]}}")) {
            Client api = service.api();
            Random random = new Random(2);
            api.batch(IntStream.range(0, 4500)
                    .mapToObj(n -> Client.op("like", "post", "r" + n, "a", "owner", "o" + n % 3))
                    .toList());
            api.batch(IntStream.range(0, 500).mapToObj(n -> randomOp(random)).toList());
            service.restart("types: {post: {reactions: [like, love]}}", () -> {
                Stream.of(
                                "counts_by_hour",
                                "counts_by_day",
                                "rankings",
                                "top_lists",
                                "folded_types",
                                "owner_sums",
                                "events")
                        .forEach(table -> service.sql("DELETE FROM plaudit_" + table));
                service.sql(
                        "REPLACE INTO plaudit_state SELECT 'log.folded', content FROM plaudit_state WHERE name = 'log.head'");
                service.sql("INSERT INTO plaudit_state VALUES ('totals.filled', '')");
                service.sql("INSERT INTO plaudit_folded_types (type) VALUES ('post')");
            });
            assertThat(api.user("o0").getLong("received"))
                    .isEqualTo(service.number("SELECT SUM(like_count) FROM plaudit_resources WHERE owner_id = 'o0'"));

            Crowd.during(
                    n -> api.batch(
                            List.of(randomOp(random), Client.op("unlike", "post", "r" + random.nextInt(4500), "a"))),
                    () -> await().until(() -> service.number(
                                            "SELECT COUNT(*) FROM plaudit_top_lists WHERE leaders LIKE '%\"usable\":true%'")
                                    > 8
                            && service.sql("SELECT 1 FROM plaudit_state WHERE name = 'totals.filled'")
                                    .isEmpty()));
            api.flush();

            assertThat(api.verify(false)).isEmpty();
            assertThat(service.number(FOLDED_LIKES + 0))
                    .isEqualTo(service.number("SELECT COUNT(*) FROM plaudit_likes"));
        }
    }

    private static MySqlLock holdFold(TestService service) {
        return service.lock("SELECT 1 FROM plaudit_state WHERE name = 'log.folded' FOR UPDATE");
    }

    private static JsonObject randomOp(Random random) {
        String id = "r" + random.nextInt(300);
        String user = "u" + random.nextInt(5);
        return switch (random.nextInt(8)) {
            case 0 -> JsonObject.of("op", "owner", "type", "post", "id", id, "owner", "o" + random.nextInt(3));
            case 1, 2 -> Client.op("unlike", "post", id, user);
            default ->
                Client.op(
                        "like",
                        "post",
                        id,
                        user,
                        "reaction",
                        random.nextBoolean() ? "like" : "love",
                        "likedAt",
                        Instant.now()
                                .minus(Duration.ofHours(random.nextInt(1000)))
                                .toString());
        };
    }
}
