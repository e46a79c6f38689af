package dev.plaudit.internal.like.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One node writes. Another answers from its copy, over a link to Redis that can be held. */
class SummaryCopyTest {
    private static final String SETTINGS =
            "{partitions: 1, eventLoops: 2, cache: {window: 50, localMegabytes: %d}, flush: {interval: 1h}}";

    private final TestService writing = TestService.start(SETTINGS.formatted(0));

    private final TcpProxy link =
            new TcpProxy(URI.create(SharedServers.redisUrl()).getPort());

    private final TestService reading =
            writing.another(SETTINGS.formatted(1), Map.of("PLAUDIT_REDIS_URL", link.url(SharedServers.redisUrl())));

    @AfterEach
    void stop() {
        try (writing;
                link) {
            reading.close();
        }
    }

    private final Client writer = writing.api();

    @Test
    void aStrangerIsAnsweredWithoutTheEntryUnlessTheCopyIsOff() {
        writer.likeDurably("post", "1", "ann");
        copy("1");
        IntStream.range(0, 10).forEach(n -> writer.summary("post", "1"));
        writing.redis("DEL", writing.keys("v3:e:post:1").get(0));

        assertThat(read("1", "stranger").getMap()).containsEntry("count", 1).containsEntry("liked", false);
        assertThat(writing.keys("v3:e:post:1")).isEmpty();
        assertThat(writing.metric("plaudit_copy_summaries")).isZero();
    }

    @Test
    void aWriteThroughOneNodeIsSeenByTheNextReadThroughAnother() {
        for (int n = 1; n <= 20; n++) {
            copy("1");
            writer.like("post", "1", "u" + n);
            assertThat(read("1", "u" + n).getMap()).containsEntry("count", n).containsEntry("liked", true);
            writer.unlike("post", "1", "u" + n);
            assertThat(read("1", "stranger").getMap())
                    .containsEntry("count", n - 1)
                    .containsEntry("liked", false);
            assertThat(read("1", "u" + n).getMap())
                    .containsEntry("count", n - 1)
                    .containsEntry("liked", false);
            writer.like("post", "1", "u" + n);
        }
    }

    /** Users like in the order of their numbers, so the count says who has. Copies are made and outgrown meanwhile. */
    @Test
    void theCountAndTheViewersLikeAreOfOneMoment() {
        CompletableFuture<?> likes = CompletableFuture.runAsync(
                () -> IntStream.rangeClosed(1, 300).forEach(n -> writer.like("post", "1", "u" + n)));
        int count = 0;
        for (int page = 0; !likes.isDone(); page++) {
            int viewer = count + 1 + page % 3;
            JsonObject item = read("1&id=not-copied-" + page % 100, "u" + viewer);
            count = item.getInteger("count");
            assertThat(item.getBoolean("liked"))
                    .as("u%d among %d", viewer, count)
                    .isEqualTo(count >= viewer);
        }
        likes.join();
        assertThat(read("1", "stranger").getInteger("count")).isEqualTo(300);
    }

    @Test
    void aNodeThatWasAwayWhileTheJournalWasTrimmedStartsAgain() {
        copy("1");
        link.hold();
        writer.likeDurably("post", "1", "missed");
        writer.likeDurably("post", "1", "kept");
        writing.redis("XTRIM", writing.keys("v3:journal").get(0), "MAXLEN", 1);
        link.release();

        assertThat(read("1", "missed").getMap()).containsEntry("count", 2).containsEntry("liked", true);
    }

    @Test
    void anEmptyJournalIsNotTakenToMeanThatNothingHappened() {
        copy("1");
        link.hold();
        writer.likeDurably("post", "1", "missed");
        writing.redis("DEL", writing.keys("v3:journal").get(0));
        link.release();

        assertThat(read("1", "stranger").getInteger("count")).isEqualTo(1);
    }

    @Test
    void aLikeThatWentWithRedisLeavesTheCopyToo() {
        writer.likeDurably("post", "1", "stored");
        copy("1");
        try (MySqlLock held = writing.holdFlush()) {
            writer.like("post", "1", "lost");
            assertThat(read("1", "stranger").getInteger("count")).isEqualTo(2);
            writing.redis("DEL", writing.keys("*").toArray());
        }

        assertThat(read("1", "stranger").getInteger("count")).isEqualTo(1);
    }

    @Test
    void aStrangerWithALikersFingerprintHasNotLiked() {
        LikerFilter ofAnn = new LikerFilter(1, 64);
        ofAnn.add(LikerFilter.fingerprint("ann"));
        assertThat(ofAnn.mayContain(LikerFilter.fingerprint("twin109633"))).isTrue();
        writer.like("post", "1", "ann");
        copy("1");

        assertThat(read("1", "twin109633").getBoolean("liked")).isFalse();
        assertThat(read("1", "ann").getBoolean("liked")).isTrue();
    }

    @Test
    void aLargeResourceIsCopiedWithBothItsFilterAndItsMembers() {
        List<String> users = Crowd.users("u", 200);
        writer.batch(Crowd.likes("post", "1", users));
        writer.flush();
        await().until(() ->
                writing.redis("HLEN", writing.keys("v3:e:post:1").get(0)).toInteger() < 60);
        copy("1");

        assertThat(users).allMatch(user -> read("1", user).getBoolean("liked"));
    }

    @Test
    void aLikerIsAnsweredFromTheCopyAsAStrangerIs() {
        List<String> users = Crowd.users("u", 200);
        List<String> times = Client.strings(writer.batch(Crowd.likes("post", "1", users)), "likedAt");
        copy("1");

        await().pollInterval(Duration.ofMillis(10)).until(() -> {
            double misses = reading.metric("plaudit_copy_misses_total");
            assertThat(users).map(user -> read("1", user).getString("likedAt")).isEqualTo(times);
            return reading.metric("plaudit_copy_misses_total") == misses;
        });
        writer.unlike("post", "1", "u0");
        assertThat(read("1", "u0").getBoolean("liked")).isFalse();
    }

    @Test
    void aFullCopyStaysWithinItsBytesMakesRoomAndStaysExact() {
        List<List<String>> pages = IntStream.range(0, 25)
                .mapToObj(page -> Crowd.users("page" + page + "-", 100))
                .toList();
        IntStream.range(0, 3).forEach(round -> pages.forEach(this::counts));
        assertThat(reading.metric("plaudit_copy_bytes")).isBetween(0.9 * (1 << 20), 1.01 * (1 << 20));

        // Without room made, a new resource would be read from its entry for ever.
        await().pollInterval(Duration.ofMillis(200)).until(() -> {
            IntStream.range(0, 3).forEach(round -> read("new", "stranger"));
            writing.keys("v3:e:post:new").forEach(key -> writing.redis("DEL", key));
            read("new", "stranger");
            return writing.keys("v3:e:post:new").isEmpty();
        });

        pages.forEach(page -> writer.batch(
                page.stream().map(id -> Client.op("like", "post", id, "ann")).toList()));
        assertThat(pages).flatMap(this::counts).containsOnly(1);
    }

    private void copy(String id) {
        double hits = reading.metric("plaudit_copy_hits_total");
        await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5)).until(() -> {
            read(id, "stranger");
            return reading.metric("plaudit_copy_hits_total") > hits;
        });
    }

    private JsonObject read(String id, String viewer) {
        return feed("id=" + id + "&viewer=" + viewer).get(0);
    }

    private List<Integer> counts(List<String> ids) {
        return feed("id=" + String.join("&id=", ids)).stream()
                .map(item -> item.getInteger("count"))
                .toList();
    }

    private List<JsonObject> feed(String query) {
        return Client.objects(reading.api().get("/v1/resources/post?" + query), "items");
    }
}
