package dev.plaudit.internal.http.live;

import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.Policy;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.core.http.WebSocketFrame;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client of {@code /v1/live}. Its frames are taken one at a time, which keeps their order and bounds its memory. */
final class LiveSocket implements Watchlist.Watcher {
    private static final short RESTARTING = 1012;
    private static final short TOO_SLOW = 1008;
    private static final short UNAUTHORIZED = 4401;
    private static final long AUTH_TIMEOUT_MILLIS = 10_000;

    private final Vertx vertx;
    private final ServerWebSocket socket;
    private final Caller.Address address;
    private final AuthorizedRequests requests;
    private final ConnectionMeter meter;
    private final Subscriptions subscriptions;
    private Caller caller = Caller.NOBODY;
    private Requester requester;
    private long expiry = -1;
    private boolean wasFull;
    private boolean closed;
    private Future<?> currentOp = succeededFuture();

    LiveSocket(
            Vertx vertx,
            ServerWebSocket socket,
            Caller.Address address,
            ConnectionMeter meter,
            AuthorizedRequests requests,
            Watchlist watchlist) {
        this.vertx = vertx;
        this.socket = socket;
        this.address = address;
        this.meter = meter;
        this.requests = requests;
        this.requester = requests.policy(caller).requester();
        this.subscriptions = new Subscriptions(watchlist, this);
    }

    void start(Caller first, Runnable onClose) {
        switchCaller(first);
        socket.textMessageHandler(this::onMessage)
                .binaryMessageHandler(this::onBinaryMessage)
                .frameHandler(this::limitPongs)
                .drainHandler(drained -> resumeIfIdle())
                .closeHandler(gone -> {
                    release();
                    onClose.run();
                });
    }

    @Override
    public boolean offer(String frame) {
        if (!isWritable()) {
            return false;
        }
        socket.writeTextMessage(frame);
        return true;
    }

    @Override
    public Requester requester() {
        return requester;
    }

    @Override
    public Caller.Address address() {
        return address;
    }

    @Override
    public void revoke(Resource resource, Problem why) {
        subscriptions.remove(List.of(resource));
        send(JsonObject.of("event", "unsubscribed", "type", resource.type(), "id", resource.id(), "error", why));
    }

    /** Keeps proxies from closing a quiet socket, and closes one that has been full since the last ping. */
    void ping() {
        boolean full = !isWritable();
        if (full && wasFull) {
            close(TOO_SLOW, "not reading");
        } else if (!full) {
            socket.writePing(Buffer.buffer());
        }
        wasFull = full;
    }

    /** Waits for the reply to the current op. */
    Future<?> closeSoon() {
        return currentOp.andThen(replied -> close(RESTARTING, "restarting"));
    }

    private void onBinaryMessage(Buffer message) {
        meter.takeNext();
        refuse(Problem.invalid("a frame must be text"));
    }

    private void onMessage(String text) {
        meter.takeNext();
        Map<String, Object> frame;
        try {
            frame = JsonBodies.parse("a frame", text.getBytes(UTF_8));
        } catch (Problem problem) {
            refuse(problem);
            return;
        }
        Object ref = frame.remove("ref");
        socket.pause();
        currentOp = Futures.attempt(() -> perform(new Fields(frame))).onComplete((result, failure) -> {
            reply(ref, failure == null ? "result" : "error", failure == null ? result : Problem.of(failure));
            subscriptions.sendFirstCounts();
        });
        meter.countUntil(text.length(), currentOp);
        currentOp.onComplete(replied -> resumeIfIdle());
    }

    private Future<?> write(Action action, Fields fields) {
        return Tracing.serve(
                "socket " + action.word(),
                List.of(),
                Map.of(),
                () -> requests.ask(caller, action, fields, meter.arrivedNanos()));
    }

    private Future<?> perform(Fields fields) {
        return switch (fields.text("op")) {
            case "ping" -> succeededFuture(fields.parse(none -> Map.of()));
            case "auth" ->
                requests.credentials()
                        .identify(fields.<String>parse(rest -> rest.text("token")))
                        .map(this::switchCaller);
            case "like" -> write(Action.LIKE, fields);
            case "unlike" -> write(Action.UNLIKE, fields);
            case "addReaction" -> write(Action.ADD_REACTION, fields);
            case "removeReaction" -> write(Action.REMOVE_REACTION, fields);
            case "set" -> write(Action.SET, fields);
            case "subscribe" -> {
                List<Resource> resources = resources(fields);
                requests.policy(caller).checkWatching(resources);
                yield subscriptions.add(resources);
            }
            case "unsubscribe" -> succeededFuture(subscriptions.remove(resources(fields)));
            default ->
                throw Problem.invalid(
                        "op must be one of auth, ping, subscribe, unsubscribe, like, unlike, addReaction, removeReaction, set");
        };
    }

    private static List<Resource> resources(Fields fields) {
        return fields.parse(rest -> rest.resources(Subscriptions.MAX_SUBSCRIPTIONS));
    }

    private JsonObject switchCaller(Caller next) {
        caller = next.from(() -> address);
        Policy policy = requests.policy(caller);
        requester = policy.requester();
        subscriptions.removeIf(resource -> !policy.mayWatch(resource));
        subscriptions.revokeThoseOutOfReach();
        vertx.cancelTimer(expiry);
        if (next.expires() != null && !closed) {
            long millis =
                    Math.max(1, Duration.between(Instant.now(), next.expires()).toMillis());
            expiry = vertx.setTimer(millis, due -> close(UNAUTHORIZED, "the token has expired"));
        } else if (!policy.mayStayConnected()) {
            expiry = vertx.setTimer(AUTH_TIMEOUT_MILLIS, due -> close(UNAUTHORIZED, "send auth first"));
        }
        return JsonObject.of("user", next.user());
    }

    private void refuse(Problem problem) {
        reply(null, "error", problem);
        pauseIfFull();
    }

    /** Vert.x answers a ping however full the socket is, and undoes a pause that is made while it handles one. */
    private void limitPongs(WebSocketFrame frame) {
        if (frame.isPing() && !isWritable()) {
            vertx.runOnContext(later -> pauseIfFull());
        }
    }

    private void pauseIfFull() {
        if (!isWritable() && !closed) {
            socket.pause();
        }
    }

    private void reply(@Nullable Object ref, String part, @Nullable Object content) {
        send(JsonObject.of("event", "reply", "ref", ref, part, content));
    }

    /** Unlike a count, it is queued if the socket is full. */
    private void send(JsonObject message) {
        if (!closed && !socket.isClosed()) {
            String frame = message.encode();
            meter.countUntil(frame.length(), socket.writeTextMessage(frame));
        }
    }

    private void resumeIfIdle() {
        if (currentOp.isComplete() && isWritable()) {
            socket.resume();
        }
    }

    private boolean isWritable() {
        return !closed && !socket.isClosed() && !socket.writeQueueFull();
    }

    private void close(short code, String reason) {
        if (!closed) {
            release();
            socket.textMessageHandler(ignored -> meter.takeNext()).resume().close(code, reason);
        }
    }

    private void release() {
        closed = true;
        vertx.cancelTimer(expiry);
        subscriptions.removeIf(all -> true);
    }
}
