package dev.plaudit.internal.like.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RemovalsTest {
    private static final String LEAVER = "the-leaver";

    @AutoClose
    private final RedisServer redis = TestServers.redis("--rdbcompression", "no");

    private final TestService service =
            TestService.start("cache: {window: 5}", redis.url(), SharedServers.newDatabase());
    private final Client api = service.api();

    @AfterEach
    void everythingStillAgrees() {
        try (service) {
            assertThat(api.verify(false)).isEmpty();
        }
    }

    @Test
    void aLargeResourceIsRemovedWhileLikesRace() {
        api.batch(Crowd.users("u", 7000).stream()
                .map(user -> Client.op("like", "post", "1", user, "owner", "w"))
                .toList());
        api.like("post", "2", "u0");
        Crowd.during(
                n -> api.like("post", "1", "racer" + n),
                () -> assertThat(api.admin("DELETE", "/resources/post/1", null, "removed"))
                        .isGreaterThanOrEqualTo(7000));

        List<String> left = api.likers("post", "1");
        assertThat(left).allMatch(user -> user.startsWith("racer"));
        assertThat(api.count("post", "1")).isEqualTo(left.size());
        assertThat(api.user("w").getLong("received")).isZero();
        assertThat(api.user("u0").getLong("given")).isEqualTo(1);
    }

    @Test
    void anErasedIdIsInNeitherStore() throws IOException {
        api.call("PUT", "/v1/users/" + LEAVER + "/profile", JsonObject.of("name", "L"))
                .ok();
        api.batch(IntStream.range(0, 1200)
                .mapToObj(n -> Client.op("like", "post", "r" + n, LEAVER))
                .toList());
        api.batch(Crowd.users("u", 2500).stream()
                .map(user -> Client.op("like", "post", "theirs", user, "owner", LEAVER))
                .toList());
        await().until(() -> service.keys("v3:pinned").isEmpty());
        api.like("post", "theirs", LEAVER);
        api.unlike("post", "theirs", LEAVER);

        assertThat(api.admin("DELETE", "/users/" + LEAVER, null, "removed")).isEqualTo(1200);

        assertInNoTable(LEAVER);
        service.redis("SAVE");
        assertThat(Files.readString(redis.folder().resolve("dump.rdb"), StandardCharsets.ISO_8859_1)
                        .contains(LEAVER))
                .isFalse();
        assertThat(api.count("post", "theirs")).isEqualTo(2500);
    }

    @Test
    void anErasureIsNotDoneBeforeTheFoldHasPassedTheUser() {
        api.like("post", "warm", "ann");
        await().until(() -> service.number("SELECT COUNT(*) FROM plaudit_counts_by_hour") > 0);
        try (MySqlLock fold = service.lock("SELECT 1 FROM plaudit_state WHERE name = 'log.folded' FOR UPDATE")) {
            api.write(Client.op("like", "post", "theirs", "ann", "owner", LEAVER))
                    .ok();

            assertThat(api.call("DELETE", "/v1/admin/users/" + LEAVER).ok().getBoolean("done"))
                    .isFalse();
        }
        api.admin("DELETE", "/users/" + LEAVER, null, "removed");
        assertInNoTable(LEAVER);
    }

    private void assertInNoTable(String id) {
        for (List<String> table : service.sql("SHOW TABLES")) {
            assertThat(service.sql("SELECT * FROM " + table.get(0)).toString().contains(id))
                    .as(table.get(0))
                    .isFalse();
        }
    }

    @Test
    void aMergeKeepsTimesAndTheTargetsOwnLikes() {
        String kept = api.like("post", "both", "new").getString("likedAt");
        api.batch(List.of(
                Client.op("like", "post", "both", "old"), Client.op("like", "post", "owned", "fan", "owner", "old")));
        String moved = api.like("post", "one", "old").getString("likedAt");

        assertThat(api.admin("POST", "/users/old/merge", JsonObject.of("into", "new"), "moved"))
                .isEqualTo(1);

        assertThat(Client.strings(api.walk("/v1/users/new/likes?order=oldest"), "likedAt"))
                .containsExactly(kept, moved);
        assertThat(api.user("new").getLong("received")).isEqualTo(1);
        assertThat(api.user("old").getMap()).containsEntry("given", 0).containsEntry("received", 0);
        assertThat(Client.strings(api.events("&user=new&id=one"), "source")).containsExactly("admin");
    }

    @Test
    void aMergeThatIsCutShortIsFinishedByTheNextCall() {
        api.batch(IntStream.range(0, 4000)
                .mapToObj(n -> Client.op("like", "post", "r" + n, "old"))
                .toList());
        api.flush();
        JsonObject into = JsonObject.of("into", "new");
        try (TestService doomed = service.another("")) {
            CompletableFuture<?> call =
                    CompletableFuture.runAsync(() -> doomed.api().call("POST", "/v1/admin/users/old/merge", into));
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> service.number("SELECT COUNT(*) FROM plaudit_likes WHERE user_id = 'new'") > 0);
            service.redis("FLUSHALL");
            call.join();
        }
        api.flush();
        api.admin("POST", "/users/old/merge", into, "moved");

        assertThat(api.user("new").getLong("given")).isEqualTo(4000);
        assertThat(api.user("old").getLong("given")).isZero();
    }
}
