package dev.plaudit.internal.http.bridge;

import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.ReplyFailure;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is sent to one client of a bridge. A client that falls too far behind is cut off, so it knows that it missed something. */
final class BridgeOutput {
    private static final int MAX_UNSENT_BYTES = 8 << 20;

    enum Dialect {
        SOCKJS,
        TCP
    }

    private final Dialect dialect;
    private final Function<Buffer, Future<Void>> write;
    private final Runnable disconnect;
    private final ConnectionMeter meter;
    private long unsentBytes;
    private boolean closed;

    BridgeOutput(Dialect dialect, Function<Buffer, Future<Void>> write, Runnable disconnect, ConnectionMeter meter) {
        this.dialect = dialect;
        this.write = write;
        this.disconnect = disconnect;
        this.meter = meter;
    }

    void reply(String replyAddress, Object body) {
        deliver(replyAddress, body, true);
    }

    void publish(String address, Object body) {
        deliver(address, body, false);
    }

    /** @param replyAddress null if the client gave none */
    void refuse(@Nullable String replyAddress, Problem problem) {
        JsonObject error = JsonObject.of(
                "type", "err",
                "failureCode", problem.status(),
                "failureType", ReplyFailure.RECIPIENT_FAILURE.name(),
                "message", problem.detail());
        if (problem.reason() != null) {
            error.put("reason", problem.reason().word());
        }
        send(replyAddress == null ? error : error.put("address", replyAddress));
    }

    /** The SockJS client expects no answer to a ping. */
    void pong() {
        if (dialect == Dialect.TCP) {
            send(JsonObject.of("type", "pong"));
        }
    }

    void closeWith(Problem problem) {
        refuse(null, problem);
        close();
    }

    void close() {
        if (!closed) {
            closed = true;
            disconnect.run();
        }
    }

    boolean isClosed() {
        return closed;
    }

    private void deliver(String address, Object body, boolean toThisClientAlone) {
        String type = dialect == Dialect.SOCKJS ? "rec" : "message";
        send(JsonObject.of(
                "type", type, "address", address, "headers", Map.of(), "body", body, "send", toThisClientAlone));
    }

    /** Counted here, since a SockJS socket never says that it is full. */
    private void send(JsonObject envelope) {
        if (unsentBytes > MAX_UNSENT_BYTES) {
            close();
        } else if (!closed) {
            Buffer json = envelope.toBuffer();
            int weight = json.length() + ConnectionMeter.OVERHEAD_BYTES;
            unsentBytes += weight;
            meter.countUntil(json.length(), write.apply(json).onComplete(written -> unsentBytes -= weight));
        }
    }
}
