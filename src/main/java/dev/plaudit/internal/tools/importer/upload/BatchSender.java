package dev.plaudit.internal.tools.importer.upload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.Backoff;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.model.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Sends one batch until the service has taken or refused each op. */
final class BatchSender {
    record RefusedOp(String location, String cause) {}

    /** How many ops go through a lock together. So few always fit a request. */
    private static final int MAX_UNLOCKED_OPS = 100;

    private final List<RefusedOp> refusals = new ArrayList<>();
    private final ServiceClient service;
    private final Backoff backoff;

    BatchSender(ServiceClient service) {
        this.service = service;
        this.backoff = service.backoff();
    }

    /** Returns when MySQL holds every op but those that the service refuses for good. */
    List<RefusedOp> send(ImportBatch batch) {
        sendAll(batch.ops());
        return refusals;
    }

    private void sendAll(List<EncodedOp> ops) {
        List<EncodedOp> left = ops;
        while (!left.isEmpty()) {
            left = attempt(left);
        }
    }

    /** Returns the ops to send again: each that met an outage or a lock and, to keep their order, all later on its resource. */
    private List<EncodedOp> attempt(List<EncodedOp> ops) {
        JsonNode results = post(ops);
        Map<String, List<EncodedOp>> delayed = new LinkedHashMap<>();
        Set<String> locked = new HashSet<>();
        String outage = null;
        for (int i = 0; i < ops.size(); i++) {
            EncodedOp op = ops.get(i);
            JsonNode error = results.path(i).path("error");
            if (delayed.containsKey(op.resource())) {
                delayed.get(op.resource()).add(op);
            } else if (ServiceClient.isTemporary(error.path("status").asInt())) {
                delayed.put(op.resource(), new ArrayList<>(List.of(op)));
                outage = error.path("detail").asText();
            } else if (op.replayed() && error.path("code").asText().equals(Problem.Kind.LOCKED.word())) {
                delayed.put(op.resource(), new ArrayList<>(List.of(op)));
                locked.add(op.resource());
            } else if (error.isObject()) {
                refusals.add(new RefusedOp(op.location(), error.path("detail").asText()));
            }
        }
        if (outage != null) {
            backoff.pause("the service is unavailable: " + outage);
        }
        return delayed.entrySet().stream()
                .flatMap(each ->
                        (locked.contains(each.getKey()) ? sendThroughLock(each.getValue()) : each.getValue()).stream())
                .toList();
    }

    /** Sends the first replayed likes of one resource between an unlock and a lock, in one request. Returns the other ops. */
    private List<EncodedOp> sendThroughLock(List<EncodedOp> ops) {
        List<EncodedOp> likes = ops.stream()
                .limit(MAX_UNLOCKED_OPS)
                .takeWhile(op -> op.replayed() && !op.user().isEmpty())
                .toList();
        List<EncodedOp> wrapped = new ArrayList<>(likes);
        wrapped.add(0, ops.get(0).locking(false));
        wrapped.add(ops.get(0).locking(true));
        sendAll(wrapped);
        return ops.subList(likes.size(), ops.size());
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
