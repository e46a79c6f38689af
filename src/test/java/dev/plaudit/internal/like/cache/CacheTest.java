package dev.plaudit.internal.like.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.redis.cache.CommitScript;
import dev.plaudit.internal.redis.cache.LoadScripts;
import dev.plaudit.internal.redis.cache.LoadScripts.Lease;
import dev.plaudit.internal.redis.cache.LoadScripts.LoadRequest;
import dev.plaudit.internal.redis.cache.LoadScripts.LoadedEntry;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.DirectWrites;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** One like for ever, and only activity in Redis: under races, expiry and eviction. */
@ExtendWith(VertxExtension.class)
class CacheTest {
    private static final Resource POST = new Resource("post", "1");
    private static final String SHORT_LIVED = "cache: {window: 5, ttl: 200ms}";

    @Test
    void racingRepeatsOnTwoNodesCountOnce() {
        try (TestService one = TestService.start(SHORT_LIVED);
                TestService two = one.another(SHORT_LIVED)) {
            for (int round = 0; round < 10; round++) {
                String user = "u" + round;
                List<JsonObject> answers =
                        Crowd.together(16, n -> (n % 2 == 0 ? one : two).api().like("post", "1", user));
                assertThat(answers)
                        .filteredOn(answer -> answer.getBoolean("changed"))
                        .hasSize(1);
                assertThat(two.api().user(user).getLong("given")).isEqualTo(1);
            }
            assertThat(one.api().count("post", "1")).isEqualTo(10);
        }
    }

    @Test
    void idleDataLeavesRedisAndNobodyCanLikeTwiceAfterwards() {
        try (TestService service = TestService.start(SHORT_LIVED)) {
            Client api = service.api();
            api.batch(Crowd.likes("post", "large", Crowd.users("u", 50)));
            api.batch(Crowd.likes("post", "small", Crowd.users("u", 2)));
            await().untilAsserted(() ->
                    assertThat(service.keys("*")).allMatch(key -> key.matches(".*:(marker|installation)")));

            assertThat(api.like("post", "large", "u0").getMap())
                    .containsEntry("changed", false)
                    .containsEntry("count", 50);
            assertThat(api.like("post", "small", "u0").getMap())
                    .containsEntry("changed", false)
                    .containsEntry("count", 2);
        }
    }

    /** Each partition may keep 24,000 / 256 of them. */
    @Test
    void readsOfIdsThatNobodyHasLikedLeaveABoundedTrace() {
        try (TestService service = TestService.start("partitions: 256")) {
            List<String> ids = IntStream.iterate(0, n -> n + 1)
                    .mapToObj(n -> "id" + n)
                    .filter(id -> new Resource("post", id).partition(256) == 0)
                    .limit(500)
                    .toList();
            Futures.chunks(ids, 50)
                    .forEach(page -> service.api().get("/v1/resources/post?id=" + String.join("&id=", page)));

            assertThat(service.keys("v3:e:post:*")).hasSizeBetween(1, 24_000 / 256);
            assertThat(service.api().like("post", ids.get(0), "ann").getLong("count"))
                    .isEqualTo(1);
        }
    }

    /** The first trim comes before the flush, and the pin outlasts the wait. */
    @Test
    void unlikesDoNotPileUpInAnEntryThatStaysPinned() {
        try (TestService service = TestService.start("{cache: {window: 50, ttl: 7d}, flush: {interval: 4s}}")) {
            service.api()
                    .batch(Crowd.users("u", 400).stream()
                            .flatMap(user -> Stream.of(
                                    Client.op("like", "post", "1", user), Client.op("unlike", "post", "1", user)))
                            .toList());

            String entry = service.keys("v3:e:post:1").get(0);
            await().atMost(Duration.ofSeconds(45))
                    .until(() -> service.redis("HLEN", entry).toInteger() < 200);
        }
    }

    @Test
    void aCrowdedListOfPinsIsCutBackBeforeItsTime() {
        try (TestService service = TestService.start("{partitions: 1, cache: {ttl: 7d}}")) {
            service.api()
                    .batch(IntStream.range(0, 5500)
                            .mapToObj(id -> Client.op("like", "post", "r" + id, "ann"))
                            .toList());

            String pins = service.keys("v3:pinned").get(0);
            await().atMost(Duration.ofSeconds(45))
                    .until(() -> service.redis("ZCARD", pins).toInteger() < 5000);
        }
    }

    @Test
    void unflushedChangesOutlastTheTimeToLive() {
        try (TestService service = TestService.start(SHORT_LIVED + "\nflush: {interval: 1h}")) {
            service.api().like("post", "1", "a");
            service.api().summary("post", "clean");
            await().until(() -> service.keys("v3:e:post:clean").isEmpty());

            assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isZero();
            assertThat(service.api().like("post", "1", "a").getBoolean("changed"))
                    .isFalse();
        }
    }

    @Test
    void aLargeResourceKeepsOnlyItsWindowAndAnswersStrangersWithoutMySql() {
        try (TestService service = TestService.start("cache: {window: 50}")) {
            Client api = service.api();
            api.batch(Crowd.likes("post", "1", Crowd.users("u", 6000)));
            String entry = service.keys("v3:e:post:1").get(0);
            await().until(() -> service.redis("HLEN", entry).toInteger() < 60);

            assertThat(api.batch(Crowd.likes("post", "1", Crowd.users("stranger", 1000))))
                    .allMatch(like -> like.getBoolean("changed"));
            assertThat(service.metric("plaudit_cache_lookups_total")).isLessThan(50);
            assertThat(api.batch(Crowd.likes("post", "1", Crowd.users("u", 6000))))
                    .noneMatch(like -> like.getBoolean("changed"));
        }
    }

    @Test
    void aLargeResourceThatIsBusyAgainGetsItsFilterBack() {
        try (TestService service = TestService.start("cache: {window: 5, ttl: 1s}")) {
            Client api = service.api();
            api.batch(Crowd.likes("post", "1", Crowd.users("u", 500)));
            await().until(() -> service.keys("v3:?:post:1").isEmpty());

            AtomicInteger stranger = new AtomicInteger();
            await().pollInterval(Duration.ofMillis(1)).until(() -> {
                assertThat(api.get(Client.likePath("post", "1", "s" + stranger.incrementAndGet()))
                                .getBoolean("liked"))
                        .isFalse();
                return !service.keys("v3:f:post:1").isEmpty();
            });
            assertThat(api.batch(Crowd.likes("post", "1", Crowd.users("u", 500))))
                    .noneMatch(like -> like.getBoolean("changed"));
        }
    }

    @Test
    void aSlowLoaderCannotPlantWhatItReadBeforeAFlushAndAnExpiry(Vertx vertx) {
        try (TestService service = TestService.start(SHORT_LIVED)) {
            StoreAccess slow = new StoreAccess(vertx, service.settings());
            LoadScripts scripts = new LoadScripts(slow.redis());
            List<LoadRequest> request = List.of(new LoadRequest(POST, true, false, Duration.ofMinutes(1)));
            Lease old = slow.run(() -> scripts.lease(request)).get(0).lease();

            service.api().likeDurably("post", "1", "a");
            await().until(() -> service.keys("v3:e:post:1").isEmpty());
            slow.run(() -> scripts.lease(request));
            slow.run(() -> scripts.install(List.of(new LoadedEntry(old, Tally.NONE, List.of()))));

            assertThat(service.api().like("post", "1", "a").getMap())
                    .containsEntry("changed", false)
                    .containsEntry("count", 1);
        }
    }

    @Test
    void anAnswerFromBeforeAChangeThatTheCacheHasForgottenIsRefused(Vertx vertx) {
        try (TestService service = TestService.start("cache: {window: 2, ttl: 3s}")) {
            Client api = service.api();
            long before = api.likeDurably("post", "1", "first").getLong("version");
            api.batch(Crowd.likes("post", "1", Crowd.users("u", 10)));
            String entry = service.keys("v3:e:post:1").get(0);
            await().until(() -> !service.redis("HEXISTS", entry, "u0").toBoolean());
            api.like("post", "1", "pins-it-again");

            StoreAccess slow = new StoreAccess(vertx, service.settings());
            CommitScript.CommitStatus status = DirectWrites.commit(
                    slow, service.settings(), new Write.Like(POST, "u0", null, null, null), Stance.NONE, before);

            assertThat(status).isEqualTo(CommitScript.CommitStatus.CONFLICT);
            assertThat(api.count("post", "1")).isEqualTo(12);
        }
    }

    @Test
    void aReadThatWaitsForMySqlShowsTheCountAndTheLikeOfOneMoment(Vertx vertx) throws SQLException {
        try (TestService service = TestService.start("cache: {window: 2}\nflush: {interval: 1h}");
                Connection connection = service.connect();
                Statement flush = connection.createStatement()) {
            Client api = service.api();
            api.batch(Crowd.likes("post", "1", Crowd.users("u", 10)));
            api.flush();
            service.redis("DEL", service.keys("v3:e:post:1").get(0));
            long version = api.get(Client.likePath("post", "1", "u9")).getLong("version");
            StoreAccess otherNode = new StoreAccess(vertx, service.settings());
            double lookups = service.metric("plaudit_cache_lookups_total");

            flush.execute("LOCK TABLES plaudit_likes WRITE");
            CompletableFuture<JsonObject> read =
                    CompletableFuture.supplyAsync(() -> api.get(Client.likePath("post", "1", "u0")));
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> service.metric("plaudit_cache_lookups_total") > lookups);
            DirectWrites.commit(
                    otherNode,
                    service.settings(),
                    new Write.Unlike(POST, "u0"),
                    Stance.of("like", new Moment(version)),
                    version);
            flush.execute("DELETE FROM plaudit_likes WHERE user_id = 'u0'");
            flush.execute("UNLOCK TABLES");

            assertThat(read.join().getMap()).containsEntry("liked", false).containsEntry("count", 9);
        }
    }

    @Test
    void warmingLoadsWhatIsListedOrMostLiked() {
        try (TestService service = TestService.start(SHORT_LIVED)) {
            IntStream.rangeClosed(1, 3)
                    .forEach(n -> service.api().batch(Crowd.likes("t" + n % 2, "r" + n, Crowd.users("u", n))));
            await().until(() -> service.keys("v3:e:*").isEmpty());

            service.restart("cache: {warm: 2}");
            await().untilAsserted(
                            () -> assertThat(service.keys("v3:e:*")).hasSize(2).noneMatch(key -> key.endsWith("r1")));

            JsonObject listed = JsonObject.of("resources", JsonArray.of(JsonObject.of("type", "t1", "id", "r1")));
            assertThat(service.api().call("POST", "/v1/admin/warm", listed).ok().getInteger("warmed"))
                    .isEqualTo(1);
            assertThat(service.keys("v3:e:*")).hasSize(3);
        }
    }
}
