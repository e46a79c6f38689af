package dev.plaudit.examples;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs examples/notifier as its own process. */
class NotifierTest {
    private static final String READ_KEY = "read-key-of-the-notifier";

    @AutoClose
    private final TestService service = TestService.start("auth: {apiKeys: [key-of-the-notifier-test], readKeys: ["
            + READ_KEY + "]}\n" + "types: {post: {reactions: [up, star, down], weights: {down: -1}, perUser: 2}}");

    private final Client api = service.api();

    @TempDir
    private Path folder;

    private Process worker;

    @AfterEach
    void kill() {
        worker.destroyForcibly().onExit().join();
    }

    @Test
    void anAuthorHearsOnceOfEachLikerEvenIfTheWorkerIsKilled() throws IOException {
        api.batch(List.of(op("like", "post", "1", "earlier", "owner", "writer")));
        start();
        api.like("post", "1", "first");
        JsonObject imported =
                JsonObject.of("source", "import", "ops", JsonArray.of(op("like", "post", "1", "imported")));
        api.call("POST", "/v1/batch", imported).ok();
        api.like("post", "1", "writer");
        api.like("post", "unowned", "first");
        toggle("first", "earlier", "imported");
        api.like("post", "1", "second");
        awaitNotificationsOf("first", "second");

        kill();
        toggle("first", "second");
        api.admin("POST", "/users/second/merge", JsonObject.of("into", "merged"), "moved");
        api.like("post", "1", "third");
        start();
        awaitNotificationsOf("third");
    }

    @Test
    void downvotesFurtherReactionsAttributesAndRestoredLikesAreNoNews() throws IOException {
        api.batch(List.of(op("like", "post", "1", "hidden", "owner", "writer")));
        api.block("hidden", true);
        start();
        api.unblock("hidden");
        api.set("post", "1", JsonObject.of("base", 5));
        api.batch(List.of(
                op("like", "post", "1", "critic", "reaction", "down"),
                op("like", "post", "1", "convert", "reaction", "down"),
                op("addReaction", "post", "1", "fan", "reaction", "up"),
                op("addReaction", "post", "1", "fan", "reaction", "star"),
                op("addReaction", "post", "1", "hidden", "reaction", "star"),
                op("like", "post", "1", "convert", "reaction", "up")));
        awaitNotificationsOf("fan", "convert");
    }

    private void toggle(String... users) {
        for (String user : users) {
            api.unlike("post", "1", user);
            api.like("post", "1", user);
        }
    }

    private void start() throws IOException {
        ProcessBuilder python = new ProcessBuilder(
                        "python3",
                        "examples/notifier/notifier.py",
                        folder.resolve("inbox.db").toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        python.environment().putAll(Map.of("PLAUDIT_URL", service.url(), "PLAUDIT_KEY", READ_KEY, "no_proxy", "*"));
        worker = python.start();
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(
                        () -> assertThat(folder.resolve("output")).content().contains("Following"));
    }

    /** The log keeps one resource's order, so nothing earlier can follow the last of them. */
    private void awaitNotificationsOf(String... users) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(Files.readAllLines(folder.resolve("output")))
                        .filteredOn(line -> line.startsWith("To "))
                        .isEqualTo(Stream.of(users)
                                .map(user -> "To writer: " + user + " liked your post 1")
                                .toList()));
    }
}
