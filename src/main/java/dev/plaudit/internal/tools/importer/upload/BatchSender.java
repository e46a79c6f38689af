package dev.plaudit.internal.tools.importer.upload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.Backoff;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Sends one batch until the service has taken or refused each op. */
final class BatchSender {
    record RefusedOp(String location, String cause) {}

    private final List<RefusedOp> refusals = new ArrayList<>();
    private final ServiceClient service;
    private final Backoff backoff;

    BatchSender(ServiceClient service) {
        this.service = service;
        this.backoff = service.backoff();
    }

    /** Returns when MySQL holds every op but those that the service refuses for good. */
    List<RefusedOp> send(ImportBatch batch) {
        List<EncodedOp> left = batch.ops();
        while (!left.isEmpty()) {
            left = attempt(left);
        }
        return refusals;
    }

    /** Returns the ops to send again: each that met an outage and, to keep their order, all later on its resource. */
    private List<EncodedOp> attempt(List<EncodedOp> ops) {
        JsonNode results = post(ops);
        Set<String> delayedResources = new HashSet<>();
        List<EncodedOp> again = new ArrayList<>();
        String outage = "";
        for (int i = 0; i < ops.size(); i++) {
            EncodedOp op = ops.get(i);
            JsonNode error = results.path(i).path("error");
            if (ServiceClient.isTemporary(error.path("status").asInt())) {
                delayedResources.add(op.resource());
                outage = error.path("detail").asText();
            }
            if (delayedResources.contains(op.resource())) {
                again.add(op);
            } else if (error.isObject()) {
                refusals.add(new RefusedOp(op.location(), error.path("detail").asText()));
            }
        }
        if (!again.isEmpty()) {
            backoff.pause("the service is unavailable: " + outage);
        }
        return again;
    }

    /** Each request is durable itself. One durable write at the end would not notice what Redis lost before it. */
    private JsonNode post(List<EncodedOp> ops) {
        String body = ops.stream()
                .map(EncodedOp::json)
                .collect(Collectors.joining(",", "{\"source\":\"import\",\"ops\":[", "]}"));
        JsonNode results =
                service.post("/v1/batch?durable=true", body, "results", backoff).path("results");
        if (results.size() != ops.size()) {
            throw new CommandException("the service answered " + results.size() + " of " + ops.size() + " ops");
        }
        return results;
    }
}
