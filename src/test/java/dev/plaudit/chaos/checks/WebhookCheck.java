package dev.plaudit.chaos.checks;

import static dev.plaudit.testing.Patiently.awaiting;

import dev.plaudit.chaos.checks.CheckResult.Violation;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.http.Receiver;
import io.vertx.core.http.HttpServerResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Receives a webhook for the whole log, and refuses a delivery now and then. In the end it must have had every change, in order. */
public final class WebhookCheck implements AutoCloseable {
    private static final int REFUSES_ONE_IN = 100;

    private final Receiver receiver = new Receiver(this::receive);

    /** In the order of their first arrival. */
    private final Set<String> eventIds = new LinkedHashSet<>();

    /** The changes that each {@code webhook-id} first came with, as a hash. */
    private final Map<String, Integer> contents = new HashMap<>();

    private final List<String> alteredRepeats = new ArrayList<>();
    private long posts;

    /** The variables that make a node send here. */
    public Map<String, String> variables() {
        Map<String, String> variables = new HashMap<>(receiver.variables("chaos"));
        variables.put("PLAUDIT_WEBHOOKS_CHAOS_SOURCES", "user,import,admin");
        return variables;
    }

    /** Once nothing more is written. */
    public void check(Client node, CheckResult result) {
        List<String> logged = Client.strings(node.events(""), "eventId");
        awaiting("the webhook reaches the log's end").until(() -> has(logged.get(logged.size() - 1)));
        compare(logged, result);
    }

    @Override
    public void close() {
        receiver.close();
    }

    private synchronized void receive(Receiver.Post post, HttpServerResponse response) {
        List<String> ids = Client.strings(post.changes(), "eventId");
        if (contents.computeIfAbsent(post.id(), first -> ids.hashCode()) != ids.hashCode()) {
            alteredRepeats.add(post.id());
        }
        boolean refuses = ++posts % REFUSES_ONE_IN == 0;
        eventIds.addAll(refuses ? List.of() : ids);
        response.setStatusCode(refuses ? 500 : 200).end();
    }

    private synchronized boolean has(String eventId) {
        return eventIds.contains(eventId);
    }

    private synchronized void compare(List<String> logged, CheckResult result) {
        int at = Arrays.mismatch(logged.toArray(), eventIds.toArray());
        if (at >= 0) {
            result.add(
                    Violation.WRONG_DELIVERY,
                    "the webhook differs from the log at change " + at + " of " + logged.size());
        }
        alteredRepeats.forEach(id -> result.add(Violation.WRONG_DELIVERY, id + " came again with other changes"));
    }
}
