package dev.plaudit.internal.persistence.webhook;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Receiver;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Two nodes, and a webhook for each test that gets the type of its own name. */
class WebhooksTest {

    /** Each webhook's attempts. */
    private static final Map<String, List<Receiver.Post>> POSTS = new ConcurrentHashMap<>();

    /** What the next attempts are answered with, once it is known. The default is 200. */
    private static final Map<String, CompletableFuture<Integer>> STATUSES = new ConcurrentHashMap<>();

    private static final Map<String, List<JsonObject>> ACCEPTED = new ConcurrentHashMap<>();

    @AutoClose
    private static final Receiver RECEIVER = new Receiver(WebhooksTest::receive);

    @AutoClose
    private static final TestService SERVICE =
            TestService.start(settings("", "ordered", "flaky", "sought", "slow", "orphaned", "healthy"));

    @AutoClose
    private static final TestService OTHER =
            SERVICE.another(settings("", "ordered", "flaky", "sought", "slow", "orphaned", "healthy"));

    private final Client api = SERVICE.api();

    @Test
    void twoNodesSendEachMatchingChangeOnceAndInOrder() {
        api.call(
                        "POST",
                        "/v1/batch",
                        JsonObject.of("source", "import", "ops", JsonArray.of(op("like", "ordered", "1", "imported"))))
                .ok();
        for (int round = 0; round < 6; round++) {
            Client node = round % 2 == 0 ? api : OTHER.api();
            node.batch(Crowd.likes("ordered", "" + round, Crowd.users("u", 50 + 150 * round)));
            node.batch(List.of(op("unlike", "ordered", "1", "imported"), op("like", "unwanted", "1", "u" + round)));
        }
        api.likeDurably("ordered", "1", "last");
        List<JsonObject> wanted = api.events("&type=ordered").stream()
                .filter(change -> change.getString("op").equals("like")
                        && change.getString("source").equals("user"))
                .toList();

        awaiting("all arrive")
                .until(() -> users("ordered").contains("last")
                        && status(SERVICE, "ordered").getLong("lagMs") == 0);

        assertThat(accepted("ordered")).hasSize(2551).isEqualTo(wanted);
        assertThat(posts("ordered"))
                .allMatch(post -> !post.changes().isEmpty() && post.changes().size() <= 100)
                .map(Receiver.Post::id)
                .doesNotHaveDuplicates();
        assertThat(new JsonObject(posts("ordered").get(0).body()).getString("type"))
                .isEqualTo("plaudit.changes");
        String changes = "plaudit_webhook_changes_total{webhook=\"ordered\"}";
        assertThat(SERVICE.metric(changes) + OTHER.metric(changes)).isEqualTo(2551);
    }

    @Test
    void aRetryIsTheSameButForErasedUsersAndItsFailureIsShownWithNoSecret() {
        try (Logs logs = new Logs()) {
            answer("flaky", 500);
            api.like("flaky", "1", "erased");
            awaiting("every node shows it")
                    .until(() -> status(OTHER, "flaky").getInteger("failures") > 0
                            && OTHER.metric("plaudit_webhook_consecutive_failures{webhook=\"flaky\"}") > 0);
            api.like("flaky", "1", "later");
            api.admin("DELETE", "/users/erased", null, "removed");

            awaiting("the status lists it")
                    .until(() -> SERVICE.problems("refusing").contains("flaky: the receiver answered 500"));
            assertThat(status(SERVICE, "flaky").getLong("lagMs")).isPositive();
            assertThat(SERVICE.metric("plaudit_webhook_lag_seconds{webhook=\"flaky\"}"))
                    .isPositive();
            assertThat(logs.containing("Webhook flaky failed")).isNotEmpty();
            assertThat(logs.containing("")
                            + api.get("/v1/status").encode()
                            + api.call("GET", "/metrics").text())
                    .doesNotContain("hunter2", Receiver.SECRET.substring(6));

            answer("flaky", 200);
            awaiting("it recovers")
                    .until(() -> users("flaky").contains("later")
                            && status(SERVICE, "flaky").getInteger("failures") == 0);
        }

        assertThat(users("flaky")).containsExactly(null, "later");
        assertThat(posts("flaky").subList(0, posts("flaky").size() - 1))
                .hasSizeGreaterThan(1)
                .map(Receiver.Post::id)
                .containsOnly(posts("flaky").get(0).id());
        assertThat(status(SERVICE, "flaky").getString("lastError")).contains("500");
        assertThat(SERVICE.problems("refusing")).noneMatch(detail -> detail.startsWith("flaky"));
    }

    @Test
    void aSeekSkipsAndReplaysUnderNewIds() {
        String start = api.get("/v1/events?after=now").getString("next");
        answer("sought", 410);
        api.like("sought", "1", "skipped");
        awaiting("it fails").until(() -> status(SERVICE, "sought").getInteger("failures") > 0);
        assertThat(seek(OTHER, "sought", "now").ok()).isEqualTo(JsonObject.of("done", true));
        answer("sought", 200);
        api.like("sought", "1", "sent");
        awaiting("the next arrives").until(() -> users("sought").contains("sent"));
        String between = api.get("/v1/events?type=sought&limit=1").getString("next");
        seek(SERVICE, "sought", between).ok();
        awaiting("it is replayed").until(() -> users("sought").size() == 2);
        List<Receiver.Post> twice = List.copyOf(posts("sought")
                .subList(posts("sought").size() - 2, posts("sought").size()));
        seek(SERVICE, "sought", start).ok();

        awaiting("all are replayed")
                .untilAsserted(() -> assertThat(users("sought")).containsExactly("sent", "sent", "skipped", "sent"));
        assertThat(twice).map(Receiver.Post::id).doesNotHaveDuplicates();
        assertThat(List.of(
                        seek(SERVICE, "unknown", "now"),
                        seek(SERVICE, "sought", "yesterday"),
                        seek(SERVICE, "sought", "9".repeat(18)),
                        seek(SERVICE, "sought", null)))
                .map(Client.Reply::status)
                .containsExactly(404, 400, 400, 400);
    }

    /** The slow delivery begins first, so its lease would have ended by the time that the dead node's has, were it not renewed. */
    @Test
    void aDeadNodesLeaseIsTakenOverAndASlowReceiverKeepsItsSenderAndDelaysNoOther() {
        CompletableFuture<Integer> slow = answerLater("slow");
        Deadline timeout = Deadline.after(WebhookClient.TIMEOUT);
        api.like("slow", "1", "ann");
        awaiting("it is under way").until(() -> !posts("slow").isEmpty());
        SERVICE.sql(
                "UPDATE plaudit_state SET content = REPLACE(content, '\"lease\":null', '\"lease\":{\"node\":\"dead\",\"renewal\":1}') WHERE name = 'webhook.orphaned'");

        api.likeDurably("orphaned", "1", "ann");
        api.likeDurably("healthy", "1", "ann");
        awaiting("another webhook goes on").until(() -> users("healthy").contains("ann"));
        assertThat(posts("orphaned")).isEmpty();
        awaiting("a node takes over").until(() -> users("orphaned").contains("ann"));

        assertThat(posts("slow").size() == 1 || timeout.hasPassed())
                .as("sent once, unless the delivery has timed out")
                .isTrue();
        slow.complete(200);
    }

    @Test
    void aNewWebhookGetsNothingOlderAndAStopRepeatsNothing() {
        api.likeDurably("stopped", "1", "before");
        CompletableFuture<Integer> answer = answerLater("stopped");
        try (TestService node = SERVICE.another(settings("", "stopped"))) {
            api.like("stopped", "1", "during");
            awaiting("it is under way").until(() -> !posts("stopped").isEmpty());
            Client stopping = node.api();
            CompletableFuture<Void> restarted = CompletableFuture.runAsync(
                    () -> node.restart(settings("", "stopped"), () -> api.likeDurably("stopped", "1", "between")));
            awaiting("the node stops serving").until(() -> catchThrowable(() -> stopping.get("/health/ready")) != null);
            answer.complete(200);
            restarted.join();

            awaiting("the next arrives").until(() -> users("stopped").contains("between"));
            assertThat(users("stopped")).containsExactly("during", "between");
        }
    }

    @Test
    void aDeliveryWhoseOutcomeMySqlRefusedAtFirstIsNotRepeated() {
        CompletableFuture<Integer> answer = answerLater("unsaved");
        try (TestService node = SERVICE.another(settings("", "unsaved"))) {
            api.like("unsaved", "1", "first");
            awaiting("it is under way").until(() -> !posts("unsaved").isEmpty());
            SERVICE.sql(
                    "ALTER TABLE plaudit_state ADD CONSTRAINT keeps_lease CHECK (name <> 'webhook.unsaved' OR LOCATE('renewal', content) > 0)");
            answer.complete(200);
            awaiting("the save fails").until(() -> node.failures("webhook", "refusing") > 0);
            SERVICE.sql("ALTER TABLE plaudit_state DROP CONSTRAINT keeps_lease");
            api.like("unsaved", "1", "second");

            awaiting("the next arrives").until(() -> users("unsaved").contains("second"));
            assertThat(users("unsaved")).containsExactly("first", "second");
        }
    }

    @Test
    void aWebhookThatRetentionOvertakesSaysSoAndGoesOn() {
        answer("overtaken", 503);
        try (TestService node = TestService.start(settings("", "overtaken"))) {
            node.api().like("overtaken", "1", "lost");
            awaiting("it fails").until(() -> status(node, "overtaken").getInteger("failures") > 0);
            String cursor = status(node, "overtaken").getString("cursor");
            node.restart(settings("log: {retention: 200ms}"));
            node.api().get("/v1/users/nobody/received");
            awaiting("the change is purged").until(() -> node.number("SELECT COUNT(*) FROM plaudit_events") == 0);
            answer("overtaken", 200);
            node.restart(settings("", "overtaken"));
            node.api().like("overtaken", "1", "kept");

            awaiting("it goes on")
                    .untilAsserted(() -> assertThat(users("overtaken")).containsExactly("kept"));
            assertThat(status(node, "overtaken").getString("skippedAt")).isNotNull();
            awaiting("the status lists it")
                    .untilAsserted(() -> assertThat(node.problems("refusing"))
                            .anyMatch(detail -> detail.startsWith("overtaken: log.retention")));
            assertThat(node.metric("plaudit_webhook_skips_total")).isEqualTo(1);
            assertThat(seek(node, "overtaken", cursor).status()).isEqualTo(410);
        }
    }

    private static String settings(String more, String... names) {
        return Stream.of(names)
                .map(name -> "%s: {url: '%s/%1$s?token=hunter2', secret: %s, types: [%1$s], ops: [like]}"
                        .formatted(name, RECEIVER.url().replace("//", "//ann:hunter2@"), Receiver.SECRET))
                .collect(Collectors.joining(", ", more + "\nwebhooks: {", "}"));
    }

    private static void receive(Receiver.Post post, HttpServerResponse response) {
        String name = URI.create(post.target()).getPath().substring(1);
        posts(name).add(post);
        Future.fromCompletionStage(
                        STATUSES.getOrDefault(name, CompletableFuture.completedFuture(200)), Vertx.currentContext())
                .onSuccess(status -> {
                    accepted(name).addAll(status == 200 ? post.changes() : List.of());
                    response.setStatusCode(status)
                            .putHeader("Retry-After", status == 410 ? "3600" : "1")
                            .end();
                });
    }

    private static void answer(String name, int status) {
        answerLater(name).complete(status);
    }

    private static CompletableFuture<Integer> answerLater(String name) {
        return STATUSES.compute(name, (same, before) -> new CompletableFuture<>());
    }

    private static List<Receiver.Post> posts(String name) {
        return POSTS.computeIfAbsent(name, first -> new CopyOnWriteArrayList<>());
    }

    private static List<JsonObject> accepted(String name) {
        return ACCEPTED.computeIfAbsent(name, first -> new CopyOnWriteArrayList<>());
    }

    private static List<String> users(String name) {
        return Client.strings(accepted(name), "user");
    }

    private static JsonObject status(TestService node, String name) {
        return awaiting("MySQL answers in time")
                .until(() -> Client.objects(node.api().get("/v1/status"), "webhooks"), found -> !found.isEmpty())
                .stream()
                .filter(webhook -> webhook.getString("name").equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Client.Reply seek(TestService node, String name, String after) {
        return node.api().call("POST", "/v1/admin/webhooks/" + name + "/seek", JsonObject.of("after", after));
    }
}
