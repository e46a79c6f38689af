package dev.plaudit.internal.persistence.fold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.mysql.migration.Migrations;
import dev.plaudit.internal.persistence.upkeep.Retention;
import dev.plaudit.internal.runtime.ClasspathResources;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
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

    /** As on a server that takes its snapshot at BEGIN, while another node holds the lock. */
    @Test
    void aTransactionWhoseSnapshotIsOlderThanTheLockFoldsNothing() {
        try (TestService service = TestService.start("")) {
            StoreAccess stores = new StoreAccess(service.vertx(), service.settings());
            Folder folder = new Folder(
                    stores.database(), new TypeCatalog(service.settings().types()), new LogTail());
            service.api().likeDurably("post", "1", "a");
            service.api().verify(false);
            MySqlLock held = holdFold(service);
            service.api().likeDurably("post", "1", "b");

            stores.run(() -> stores.database()
                    .writeOnSnapshot(session -> LogRows.bounds(session)
                            .compose(snapshotTaken -> service.vertx().executeBlocking(() -> {
                                // A server may itself refuse the lock, and the transaction then runs again.
                                if (snapshotTaken.folded() < snapshotTaken.head()) {
                                    held.close();
                                }
                                return service.api().verify(false);
                            }))
                            .compose(foldedByAnother -> folder.attempt(
                                    session, fold -> folder.foldChanges(fold).map(Optional::of)))));

            assertThat(service.number(FOLDED_LIKES + 0)).isEqualTo(2);
        }
    }

    @Test
    void aNodesOwnChangesAreFoldedFromMemoryUnlessMySqlHasLostThem() {
        try (TestService service = TestService.start("")) {
            try (MySqlLock held = holdFold(service)) {
                service.api().likeDurably("post", "flushed", "a");
                service.sql("UPDATE plaudit_events SET resource_id = 'logged'");
            }
            await().until(() -> service.number(FOLDED_LIKES + 0) == 1);
            try (MySqlLock held = holdFold(service)) {
                service.api().likeDurably("post", "lost", "a");
                service.sql(
                        "UPDATE plaudit_events SET resource_id = 'restored', version = 1 WHERE resource_id = 'lost'");
            }
            service.api().get("/v1/top/post?fresh=true");

            assertThat(service.sql("SELECT id FROM plaudit_counts_by_hour"))
                    .containsExactly(List.of("flushed"), List.of("restored"));
        }
    }

    @Test
    void aScanReadsWithoutTheLockAndATimeFromAWrongClockDoesNotPutItOff() {
        try (TestService service = TestService.start("")) {
            service.api().likeDurably("post", "1", "a");
            service.api().verify(false);
            try (MySqlLock counts = service.lock("LOCK TABLES plaudit_counts_by_hour WRITE")) {
                service.sql("DELETE FROM plaudit_top_lists");
                service.sql("UPDATE plaudit_folded_types SET due_at = UTC_TIMESTAMP() + INTERVAL 9 HOUR");
                await().until(() ->
                        service.number("SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE()"
                                        + " AND id <> CONNECTION_ID() AND info LIKE '%counts_by_hour%'")
                                > 0);

                assertThat(service.sql("SELECT 1 FROM plaudit_state WHERE name = 'log.folded' FOR UPDATE NOWAIT"))
                        .hasSize(1);
            }
            assertThat(Client.strings(Client.objects(service.api().get("/v1/top/post?fresh=true"), "items"), "id"))
                    .containsExactly("1");
        }
    }

    /** Format 2 had an owner's counts without their reactions, no users in the totals, and any like as the newest. */
    @Test
    void whatFormat2HasFoldedIsCompletedWhileLikesGoOn() {
        String votes = "types: {post: {reactions: [like, love], weights: {love: -1}}}";
        try (TestService service = TestService.start(votes)) {
            Client api = service.api();
            Random random = new Random(3);
            api.batch(IntStream.range(0, 2500)
                    .mapToObj(n -> Client.op("like", "post", "r" + n, "a", "owner", "o" + n % 3))
                    .toList());
            api.batch(IntStream.range(0, 800).mapToObj(n -> randomOp(random)).toList());
            await().until(() ->
                    api.call("GET", "/v1/top/post?fresh=true").json().getBoolean("fresh", false));
            service.restart(votes, () -> {
                for (String table : List.of("plaudit_counts_by_hour", "plaudit_counts_by_day")) {
                    service.sql(
                            "INSERT INTO %1$s SELECT 1, type, id, period_start, '', SUM(likes), 0, 0 FROM %1$s WHERE of_owner GROUP BY type, id, period_start"
                                    .formatted(table));
                    service.sql("DELETE FROM " + table + " WHERE of_owner AND reaction <> ''");
                }
                service.sql("UPDATE plaudit_rankings SET by_reaction = FALSE, last_liked_at = UTC_TIMESTAMP()");
                service.sql("UPDATE plaudit_owner_sums SET users = 0");
                service.sql(
                        "UPDATE plaudit_folded_types SET settings = '{\"reactions\":[\"like\",\"love\"],\"weights\":{\"love\":-1}}'");
                Stream.of(ClasspathResources.text(Migrations.class, "format-3-fold.sql")
                                .replace("#", "plaudit_")
                                .strip()
                                .split(";"))
                        .forEach(service::sql);
            });

            Crowd.during(
                    n -> api.batch(List.of(randomOp(random))),
                    () -> api.call("GET", "/v1/top/post/owners?window=all&fresh=true"));

            await().until(() -> service.number("SELECT COUNT(recounted_to) FROM plaudit_folded_types") == 0);
            api.flush();
            assertThat(api.verify(false)).isEmpty();
            // The oldest hours are read only as whole days.
            assertThat(
                            service.sql(
                                    "SELECT id, DATE(period_start) AS day FROM plaudit_counts_by_hour WHERE reaction = '' GROUP BY id, day HAVING SUM(likes) <> 0"))
                    .isEmpty();
            List<JsonObject> days = Client.objects(
                    api.get("/v1/users/o1/series?fresh=true&from="
                            + Moment.now().minus(Duration.ofDays(50))),
                    "items");
            assertThat(days.stream().mapToLong(day -> day.getLong("score")).sum())
                    .isEqualTo(api.user("o1").getLong("score"));
        }
    }
}
