package dev.plaudit.internal.tools.importer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.importer.Batch.Entry;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Sends one batch until the service has taken or refused each op. */
final class Delivery {
    record Refusal(String place, String cause) {}

    private final List<Refusal> refusals = new ArrayList<>();
    private final Service service;
    private final Patience patience;

    Delivery(Service service) {
        this.service = service;
        this.patience = service.patience();
    }

    /** Returns when MySQL holds every op but those that the service refuses for good. */
    List<Refusal> send(Batch batch) {
        List<Entry> left = batch.entries();
        while (!left.isEmpty()) {
            left = attempt(left);
        }
        return refusals;
    }

    /** Returns the ops to send again: each that met an outage and, to keep their order, all later on its resource. */
    private List<Entry> attempt(List<Entry> entries) {
        JsonNode results = post(entries);
        Set<Resource> held = new HashSet<>();
        List<Entry> again = new ArrayList<>();
        String outage = "";
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            JsonNode error = results.path(i).path("error");
            if (Service.isTemporary(error.path("status").asInt())) {
                held.add(entry.resource());
                outage = error.path("detail").asText();
            }
            if (held.contains(entry.resource())) {
                again.add(entry);
            } else if (error.isObject()) {
                refusals.add(new Refusal(entry.place(), error.path("detail").asText()));
            }
        }
        if (!again.isEmpty()) {
            patience.pause("the service is unavailable: " + outage);
        }
        return again;
    }

    /** Each request is durable itself. One durable write at the end would not notice what Redis lost before it. */
    private JsonNode post(List<Entry> entries) {
        String body = entries.stream()
                .map(Entry::json)
                .collect(Collectors.joining(",", "{\"source\":\"import\",\"ops\":[", "]}"));
        JsonNode results = service.post("/v1/batch?durable=true", body, "results", patience)
                .path("results");
        if (results.size() != entries.size()) {
            throw new TransferException("the service answered " + results.size() + " of " + entries.size() + " ops");
        }
        return results;
    }
}
