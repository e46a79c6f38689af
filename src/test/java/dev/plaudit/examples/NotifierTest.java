package dev.plaudit.examples;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Receiver;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs examples/notifier as its own process. */
class NotifierTest {
    private final int port = Ports.free();

    @AutoClose
    private final TestService service = TestService.start("""
        types: {post: {reactions: [up, star, down], weights: {down: -1}, perUser: 2}}
        webhooks: {notify: {url: 'http://127.0.0.1:%d/', secret: %s}}
        """.formatted(port, Receiver.SECRET));

    private final Client api = service.api();

    @TempDir
    private Path folder;

    @Test
    void anAuthorHearsOnceOfEachLikerThroughRestartsAndReplays() throws IOException {
        String start = api.get("/v1/events?after=now").getString("next");
        JsonObject imported = op("like", "post", "1", "imported", "owner", "writer");
        api.call("POST", "/v1/batch", JsonObject.of("source", "import", "ops", JsonArray.of(imported)))
                .ok();
        try (Example notifier = start()) {
            api.like("post", "1", "ann");
            notifier.awaitOutput("To writer: ann liked your post 1");
            api.batch(List.of(
                    op("like", "post", "1", "writer"),
                    op("like", "post", "unowned", "ann"),
                    op("like", "post", "1", "critic", "reaction", "down"),
                    op("like", "post", "1", "convert", "reaction", "down"),
                    op("addReaction", "post", "1", "ann", "reaction", "star")));
            toggle("ann", "imported");
            api.batch(List.of(op("like", "post", "1", "convert", "reaction", "up")));
            notifier.awaitOutput("To writer: convert and 2 others liked your post 1");

            assertThat(notifier.lines("To ")).hasSize(2);
            String now = "" + Instant.now().getEpochSecond();
            assertThat(new Client(port, null)
                            .call(
                                    "POST",
                                    "/",
                                    "{}",
                                    "webhook-id",
                                    "1",
                                    "webhook-timestamp",
                                    now,
                                    "webhook-signature",
                                    "v1,AAAA")
                            .status())
                    .isEqualTo(401);
        }

        toggle("convert");
        api.unlike("post", "1", "ann");
        try (Example notifier = start()) {
            api.call("POST", "/v1/admin/webhooks/notify/seek", JsonObject.of("after", start))
                    .ok();
            api.like("post", "1", "bo");
            notifier.awaitOutput("To writer: bo");

            assertThat(notifier.lines("To ")).containsExactly("To writer: bo and 2 others liked your post 1");
        }
    }

    private void toggle(String... users) {
        for (String user : users) {
            api.unlike("post", "1", user);
            api.like("post", "1", user);
        }
    }

    private Example start() throws IOException {
        Example notifier = new Example(
                folder,
                Map.of("WEBHOOK_SECRET", Receiver.SECRET),
                "python3",
                "examples/notifier/notifier.py",
                folder.resolve("inbox.db").toString(),
                "" + port);
        notifier.awaitOutput("Listening");
        return notifier;
    }
}
