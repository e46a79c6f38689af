package dev.plaudit.internal.http.bridge;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.Credentials;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.request.bus.JsonEndpoint;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.MessageConsumer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client of a bridge. With an API key it may send requests and listen for changes, and it may do nothing else. */
final class BridgeSession {
    private static final long AUTH_TIMEOUT_MILLIS = 10_000;

    private final Vertx vertx;
    private final AuthorizedRequests requests;
    private final BridgeOutput wire;
    private final long authTimer;
    private Caller caller = Caller.NOBODY;
    private @Nullable MessageConsumer<Object> changes;

    BridgeSession(Vertx vertx, AuthorizedRequests requests, BridgeOutput wire) {
        this.vertx = vertx;
        this.requests = requests;
        this.wire = wire;
        this.authTimer = vertx.setTimer(
                AUTH_TIMEOUT_MILLIS, due -> wire.closeWith(Problem.unauthorized("send an API key first")));
    }

    void take(Buffer frame) {
        if (!wire.isClosed()) {
            Futures.attempt(() -> succeededFuture(JsonBodies.parse("a frame", frame.getBytes())))
                    .onSuccess(this::answer)
                    .onFailure(failure -> wire.refuse(null, Problem.of(failure)));
        }
    }

    void release() {
        wire.close();
        vertx.cancelTimer(authTimer);
        stopListening();
    }

    private void answer(Map<String, Object> envelope) {
        String replyAddress = envelope.get("replyAddress") instanceof String given ? given : null;
        Futures.attempt(() -> perform(new Fields(envelope))).onComplete((answer, failure) -> {
            if (failure != null) {
                wire.refuse(replyAddress, Problem.of(failure));
            } else if (answer != null && replyAddress != null) {
                wire.reply(replyAddress, answer);
            }
        });
    }

    /** Clients put more in an envelope than is needed here, so its unknown fields pass. Those of its body do not. */
    private Future<?> perform(Fields envelope) {
        String type = envelope.text("type");
        if (type.equals("ping")) {
            wire.pong();
            return succeededFuture();
        }
        Fields headers = Fields.of("headers", requireNonNullElse(envelope.raw("headers"), Map.of()));
        admit(headers.optional("authorization", Fields::text));
        switch (type + " " + envelope.text("address")) {
            case "send " + Addresses.LIKES -> {
                return requests.ask(
                        caller, JsonEndpoint.parse(headers.optional("action", Fields::text), envelope.raw("body")));
            }
            case "register " + Addresses.CHANGES -> listen();
            case "unregister " + Addresses.CHANGES -> stopListening();
            default ->
                throw Problem.forbidden(
                        "a bridge may only send to " + Addresses.LIKES + " and register for " + Addresses.CHANGES);
        }
        return succeededFuture();
    }

    /** A key that is shown once holds for the connection. */
    private void admit(@Nullable String authorization) {
        Caller claimed =
                authorization == null ? caller : requests.credentials().keyHolder(Credentials.bearer(authorization));
        requests.policy(claimed).checkBridge();
        caller = claimed;
        vertx.cancelTimer(authTimer);
    }

    private void listen() {
        if (changes == null) {
            changes = vertx.eventBus()
                    .consumer(Addresses.CHANGES, message -> wire.publish(Addresses.CHANGES, message.body()));
        }
    }

    private void stopListening() {
        if (changes != null) {
            changes.unregister();
            changes = null;
        }
    }
}
