package dev.plaudit.internal.http.bridge;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Permission;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.Policy;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.http.limits.BodyBudget;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.request.bus.JsonEndpoint;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.MessageConsumer;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One client of a bridge. With a key it may send requests and listen for changes, and it may do nothing else. */
final class BridgeSession {
    private static final long AUTH_TIMEOUT_MILLIS = 10_000;

    private final Vertx vertx;
    private final AuthorizedRequests requests;
    private final BodyBudget bodies;
    private final BridgeOutput output;
    private final long authTimer;
    private Caller caller = Caller.NOBODY;
    private @Nullable MessageConsumer<JsonObject> changes;

    BridgeSession(Vertx vertx, AuthorizedRequests requests, BodyBudget bodies, BridgeOutput output) {
        this.vertx = vertx;
        this.requests = requests;
        this.bodies = bodies;
        this.output = output;
        this.authTimer = vertx.setTimer(
                AUTH_TIMEOUT_MILLIS, due -> output.closeWith(Problem.unauthorized("send an API key first")));
    }

    void onFrame(Buffer frame) {
        if (!output.isClosed()) {
            long arrivedNanos = System.nanoTime();
            Futures.attempt(() -> succeededFuture(JsonBodies.parse("a frame", frame.getBytes())))
                    .onSuccess(envelope -> answer(envelope, frame.length(), arrivedNanos))
                    .onFailure(failure -> output.refuse(null, Problem.of(failure)));
        }
    }

    void release() {
        output.close();
        vertx.cancelTimer(authTimer);
        stopListening();
    }

    private void answer(Map<String, Object> envelope, int length, long arrivedNanos) {
        String replyAddress = envelope.get("replyAddress") instanceof String given ? given : null;
        Futures.attempt(() -> perform(new Fields(envelope), length, arrivedNanos))
                .onComplete((answer, failure) -> {
                    if (failure != null) {
                        output.refuse(replyAddress, Problem.of(failure));
                    } else if (answer != null && replyAddress != null) {
                        output.reply(replyAddress, answer);
                    }
                });
    }

    /** Clients put more in an envelope than is needed here, so its unknown fields pass. Those of its body do not. */
    private Future<?> perform(Fields envelope, int length, long arrivedNanos) {
        String type = envelope.text("type");
        if (type.equals("ping")) {
            output.pong();
            return succeededFuture();
        }
        Fields headers = Fields.of("headers", requireNonNullElse(envelope.raw("headers"), Map.of()));
        admit(headers.optional("authorization", Fields::text));
        switch (type + " " + envelope.text("address")) {
            case "send " + Addresses.LIKES -> {
                Action action = Action.named(headers.optional("action", Fields::text));
                Fields body = JsonEndpoint.fields(envelope.raw("body"));
                BodyBudget.Reservation reservation = bodies.reserve(caller, length);
                return Futures.attempt(() -> Tracing.serve(
                                "bridge " + action.word(),
                                traceHeaders(headers),
                                Map.of(),
                                () -> requests.ask(caller, action, body, arrivedNanos)))
                        .andThen(answered -> reservation.release());
            }
            case "register " + Addresses.CHANGES -> listen();
            case "unregister " + Addresses.CHANGES -> stopListening();
            default ->
                throw Problem.forbidden(
                        "a bridge may only send to " + Addresses.LIKES + " and register for " + Addresses.CHANGES);
        }
        return succeededFuture();
    }

    private static List<Map.Entry<String, String>> traceHeaders(Fields headers) {
        return Stream.of("traceparent", "tracestate")
                .flatMap(name ->
                        headers.raw(name) instanceof String value ? Stream.of(Map.entry(name, value)) : Stream.empty())
                .toList();
    }

    /** A key that is shown once holds for the connection. */
    private void admit(@Nullable String authorization) {
        Caller claimed = authorization == null ? caller : requests.credentials().identifyKey(authorization);
        requests.policy(claimed).checkBridge();
        caller = claimed;
        vertx.cancelTimer(authTimer);
    }

    private void listen() {
        requests.policy(caller).check(Permission.READ);
        if (changes == null) {
            changes = vertx.eventBus().consumer(Addresses.CHANGES, message -> publish(message.body()));
        }
    }

    /** Only the changes that the key now in use may read. */
    private void publish(JsonObject message) {
        Policy policy = requests.policy(caller);
        List<Object> allowed = message.getJsonArray("changes").stream()
                .filter(change -> policy.mayFollowChanges(((JsonObject) change).getString("type")))
                .toList();
        if (!allowed.isEmpty()) {
            output.publish(Addresses.CHANGES, JsonObject.of("changes", allowed));
        }
    }

    private void stopListening() {
        if (changes != null) {
            changes.unregister();
            changes = null;
        }
    }
}
