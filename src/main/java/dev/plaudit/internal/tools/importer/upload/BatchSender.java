package dev.plaudit.internal.tools.importer.upload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.Backoff;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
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

    /** Each is both the code of a refusal and the attribute that causes it. */
    private static final Set<String> LOCKS = Set.of(Problem.Kind.LOCKED.word(), Problem.Kind.TRASHED.word());

    private final List<RefusedOp> refusals = new ArrayList<>();
    private final ServiceClient service;
    private final Backoff backoff;

    BatchSender(ServiceClient service) {
        this.service = service;
        this.backoff = service.backoff();
    }

    /** Returns when MySQL holds every op but those that the service refuses for good. */
    List<RefusedOp> send(ImportBatch batch) {
        sendAll(batch.ops(), Set.of());
        return refusals;
    }

    /** @param opened the locks that the first op opens and the last one closes */
    private void sendAll(List<EncodedOp> ops, Set<String> opened) {
        List<EncodedOp> left = ops;
        while (!left.isEmpty()) {
            left = attempt(left, opened);
        }
    }

    /** Returns the ops to send again: each that met an outage or a lock and, to keep their order, all later on its resource. */
    private List<EncodedOp> attempt(List<EncodedOp> ops, Set<String> opened) {
        JsonNode results = post(ops);
        Map<String, List<EncodedOp>> delayed = new LinkedHashMap<>();
        Map<String, Set<String>> locked = new HashMap<>();
        String outage = null;
        for (int i = 0; i < ops.size(); i++) {
            EncodedOp op = ops.get(i);
            JsonNode error = results.path(i).path("error");
            if (delayed.containsKey(op.resource())) {
                delayed.get(op.resource()).add(op);
            } else if (ServiceClient.isTemporary(error.path("status").asInt())) {
                delayed.put(op.resource(), rowUpTo(ops, i));
                outage = error.path("detail").asText();
            } else if (op.replayed() && LOCKS.contains(error.path("code").asText())) {
                delayed.put(op.resource(), rowUpTo(ops, i));
                locked.computeIfAbsent(op.resource(), first -> new HashSet<>(opened))
                        .add(error.path("code").asText());
            } else if (error.isObject()) {
                refusals.add(new RefusedOp(op.location(), error.path("detail").asText()));
            }
        }
        if (outage != null) {
            backoff.pause("the service is unavailable: " + outage);
        }
        locked.forEach(
                (resource, locks) -> delayed.computeIfPresent(resource, (same, left) -> sendThrough(locks, left)));
        return delayed.values().stream().flatMap(List::stream).toList();
    }

    /** A replayed row's ops set a like only together, and later rows may have changed it since its first. */
    private static List<EncodedOp> rowUpTo(List<EncodedOp> ops, int last) {
        int first = last;
        while (first > 0
                && ops.get(first - 1).replayed()
                && ops.get(first - 1).location().equals(ops.get(last).location())) {
            first--;
        }
        return new ArrayList<>(ops.subList(first, last + 1));
    }

    /** Sends the first replayed likes of one resource between an unlock and a lock, in one request. Returns the other ops. */
    private List<EncodedOp> sendThrough(Set<String> locks, List<EncodedOp> ops) {
        List<EncodedOp> likes = ops.stream()
                .limit(MAX_UNLOCKED_OPS)
                .takeWhile(op -> op.replayed() && !op.user().isEmpty())
                .toList();
        List<EncodedOp> wrapped = new ArrayList<>(likes);
        wrapped.add(0, ops.get(0).setting(locks, false));
        wrapped.add(ops.get(0).setting(locks, true));
        sendAll(wrapped, locks);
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
