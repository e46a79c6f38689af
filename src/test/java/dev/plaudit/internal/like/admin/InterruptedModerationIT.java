package dev.plaudit.internal.like.admin;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each admin call starts on a node that is killed once the work shows, and is repeated on another. */
class InterruptedModerationIT {
    private static final int LIKES = 6000;

    @AutoClose
    private final TestService service = TestService.start("");

    private final Client api = service.api();

    @Test
    void hidingAndRestoringAreFinishedByARepeat() {
        api.batch(Crowd.users("r", LIKES).stream()
                .map(id -> op("like", "post", id, "spammer", "owner", "writer"))
                .toList());
        List<JsonObject> history = api.walk("/v1/users/spammer/likes?limit=100");

        interrupt("PUT", "/users/spammer/block", JsonObject.of("hide", true), () -> api.count("post", "r0") == 0);
        api.block("spammer", true);
        assertThat(api.user("writer").getLong("received")).isZero();

        interrupt(
                "DELETE",
                "/users/spammer/block",
                null,
                () -> api.user("spammer").getLong("given") > 0);
        api.unblock("spammer");
        assertThat(api.walk("/v1/users/spammer/likes?limit=100")).isEqualTo(history);
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void aMergeIsFinishedByARepeat() {
        api.batch(Crowd.likes("page", "old", Crowd.users("u", LIKES)));
        api.set("page", "old", JsonObject.of("base", 7));
        List<JsonObject> likers = api.walk("/v1/resources/page/old/likes?limit=100");

        interrupt(
                "POST", "/resources/page/old/merge", JsonObject.of("into", "new"), () -> api.count("page", "new") > 0);
        api.mergeResource("page", "old", "new");
        assertThat(api.walk("/v1/resources/page/new/likes?limit=100")).isEqualTo(likers);
        assertThat(Stream.of("old", "new"))
                .map(id -> api.summary("page", id).getInteger("score"))
                .containsExactly(0, LIKES + 7);
        assertThat(api.verify(false)).isEmpty();
    }

    private void interrupt(String method, String path, @Nullable JsonObject body, Callable<Boolean> hasBegun) {
        try (NodeProcess doomed =
                new NodeProcess(service.environment(), Path.of("target", "interrupted-moderation.log"))) {
            doomed.launch();
            doomed.awaitReady();
            CompletableFuture<?> call = CompletableFuture.runAsync(() -> {
                boolean isDone = false;
                while (!isDone) {
                    isDone = doomed.api()
                            .call(method, "/v1/admin" + path, body)
                            .json()
                            .getBoolean("done", false);
                }
            });
            await().pollInterval(Duration.ofMillis(5)).until(hasBegun);
            doomed.kill();
            await().until(call::isDone);
        }
    }
}
