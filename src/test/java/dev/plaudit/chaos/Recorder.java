package dev.plaudit.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.Operation.Intent;
import dev.plaudit.chaos.Operation.Kind;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends requests, each once, and keeps the history. Any number of threads may share it. */
final class Recorder {
    private final Queue<Operation> history = new ConcurrentLinkedQueue<>();
    private final AtomicLong answered = new AtomicLong();

    List<Operation> history() {
        return List.copyOf(history);
    }

    /** How many operations have a known outcome. */
    long answered() {
        return answered.get();
    }

    void perform(Client node, Workload.Request request) {
        long sent = Operation.now();
        List<JsonObject> results;
        try {
            results = results(send(node, request));
        } catch (UncheckedIOException broken) {
            if (broken.getCause() instanceof ConnectException) {
                return; // it never left, so it can explain nothing
            }
            results = List.of();
        }
        long ended = Operation.now();
        for (int n = 0; n < request.intents().size(); n++) {
            Operation.Answer answer = results.isEmpty() ? null : answer(results.get(n));
            history.add(new Operation(request.intents().get(n), request.durable(), sent, ended, answer));
            answered.addAndGet(answer == null ? 0 : 1);
        }
    }

    private static Client.Reply send(Client node, Workload.Request request) {
        String query = request.durable() ? "?durable=true" : "";
        if (request.intents().size() > 1) {
            JsonArray ops =
                    new JsonArray(request.intents().stream().map(Recorder::op).toList());
            return node.call("POST", "/v1/batch" + query, JsonObject.of("ops", ops));
        }
        Intent intent = request.intents().get(0);
        String path = Client.likePath(Workload.TYPE, intent.resource(), intent.user()) + query;
        return switch (intent.kind()) {
            case LIKE -> node.call("PUT", path, JsonObject.of("reaction", intent.reaction()));
            case UNLIKE -> node.call("DELETE", path);
            case READ -> node.call("GET", path);
        };
    }

    private static JsonObject op(Intent intent) {
        return intent.kind() == Kind.LIKE
                ? Client.op("like", Workload.TYPE, intent.resource(), intent.user(), "reaction", intent.reaction())
                : Client.op("unlike", Workload.TYPE, intent.resource(), intent.user());
    }

    /** Any status but 200 and 503 fails the run. */
    private static List<JsonObject> results(Client.Reply reply) {
        if (reply.status() == 503) {
            return List.of();
        }
        JsonObject body = reply.ok();
        return body.containsKey("results") ? Client.objects(body, "results") : List.of(body);
    }

    private static Operation.@Nullable Answer answer(JsonObject result) {
        if (result.containsKey("error")) {
            assertThat(result.getJsonObject("error").getInteger("status"))
                    .as("%s", result)
                    .isEqualTo(503);
            return null;
        }
        return new Operation.Answer(
                result.getBoolean("changed", false),
                result.getLong("version"),
                result.getLong("count"),
                result.getBoolean("liked") ? result.getString("reaction").intern() : null);
    }
}
