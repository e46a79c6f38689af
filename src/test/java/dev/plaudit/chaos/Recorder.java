package dev.plaudit.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.Workload.ClientRequest;
import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.Intent;
import dev.plaudit.chaos.history.Intent.Verb;
import dev.plaudit.chaos.history.Moderation;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.RedisLoss;
import dev.plaudit.chaos.history.Refusal;
import dev.plaudit.chaos.history.ShownState;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Sends requests, each once, and keeps the history. Any number of threads may share it. */
public final class Recorder {
    private static final JsonObject UNAVAILABLE = JsonObject.of("error", JsonObject.of("status", 503));

    private final Queue<Operation> history = new ConcurrentLinkedQueue<>();
    private final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();
    private final AtomicLong answered = new AtomicLong();

    public History history(List<Moderation> moderations, List<RedisLoss> losses) {
        return new History(List.copyOf(history), List.copyOf(refusals), moderations, losses);
    }

    /** How many operations have a known outcome. */
    long answered() {
        return answered.get();
    }

    public void perform(Client node, ClientRequest request) {
        long sent = Operation.now();
        try {
            List<JsonObject> results =
                    results(send(node, request), request.intents().size());
            long ended = Operation.now();
            for (int n = 0; n < results.size(); n++) {
                record(request.intents().get(n), request.durable(), sent, ended, results.get(n));
            }
        } catch (UncheckedIOException broken) {
            // A request that never left can explain nothing.
            if (!(broken.getCause() instanceof ConnectException)) {
                request.intents()
                        .forEach(intent -> history.add(
                                new Operation(intent, request.durable(), sent, Operation.now(), null, false)));
            }
        }
    }

    /** Any error but a 503, a lock, a block or one reaction too many fails the run. A refusal can explain no change. */
    private void record(Intent intent, boolean durable, long sent, long ended, JsonObject result) {
        JsonObject error = result.getJsonObject("error");
        if (error == null) {
            history.add(new Operation(intent, durable, sent, ended, ShownState.of(result), false));
            answered.incrementAndGet();
        } else if (Set.of("locked", "blocked").contains(error.getString("code", ""))) {
            refusals.add(new Refusal(intent, error.getString("code"), sent, ended));
        } else if (intent.verb() != Verb.ADD_REACTION || !"limit_reached".equals(error.getString("code"))) {
            assertThat(error.getInteger("status")).as("%s: %s", intent, error).isEqualTo(503);
            history.add(new Operation(intent, durable, sent, ended, null, true));
        }
    }

    private static List<JsonObject> results(Client.Reply reply, int size) {
        JsonObject body = reply.json();
        if (reply.status() != 200) {
            return Collections.nCopies(size, JsonObject.of("error", body));
        }
        // An answer that is not fresh promises nothing.
        if (!body.getBoolean("fresh", true)) {
            return Collections.nCopies(size, UNAVAILABLE);
        }
        return size == 1 ? List.of(body) : Client.objects(body, body.containsKey("items") ? "items" : "results");
    }

    private static Client.Reply send(Client node, ClientRequest request) {
        Intent first = request.intents().get(0);
        String query = "?durable=" + request.durable();
        if (request.intents().size() == 1) {
            return sendOne(node, first, query);
        }
        if (first.verb() == Verb.READ) {
            String ids = request.intents().stream()
                    .map(each -> "&id=" + each.resource().id())
                    .collect(Collectors.joining());
            return node.call("GET", "/v1/resources/" + first.resource().type() + "?viewer=" + first.user() + ids);
        }
        JsonArray ops =
                new JsonArray(request.intents().stream().map(Recorder::op).toList());
        return node.call("POST", "/v1/batch" + query, JsonObject.of("ops", ops));
    }

    private static Client.Reply sendOne(Client node, Intent intent, String query) {
        String like =
                Client.likePath(intent.resource().type(), intent.resource().id(), intent.user());
        return switch (intent.verb()) {
            case LIKE -> node.call("PUT", like + query, fields(intent));
            case UNLIKE -> node.call("DELETE", like + query + (intent.at() > 0 ? "&at=" + at(intent) : ""));
            case ADD_REACTION ->
                node.call("PUT", like + "/" + intent.reaction() + query, JsonObject.of("amount", intent.amount()));
            case REMOVE_REACTION -> node.call("DELETE", like + "/" + intent.reaction() + query);
            case READ -> node.call("GET", like);
        };
    }

    private static JsonObject op(Intent intent) {
        String name = intent.verb().name().toLowerCase(Locale.ROOT).replace("_r", "R");
        return Client.op(name, intent.resource().type(), intent.resource().id(), intent.user())
                .mergeIn(fields(intent));
    }

    private static JsonObject fields(Intent intent) {
        JsonObject fields = JsonObject.of(
                "reaction", intent.reaction(),
                "amount", intent.amount() > 0 ? intent.amount() : null,
                "at", intent.at() > 0 ? at(intent) : null);
        fields.getMap().values().removeIf(Objects::isNull);
        return fields;
    }

    private static String at(Intent intent) {
        return Instant.ofEpochMilli(intent.at() / 1000).toString();
    }
}
