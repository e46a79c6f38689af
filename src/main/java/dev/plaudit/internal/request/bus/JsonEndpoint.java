package dev.plaudit.internal.request.bus;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Permission;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.AdminLog;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.model.Problem;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.Message;
import io.vertx.core.eventbus.MessageConsumer;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@link Addresses#LIKES}. Whoever is on the bus is trusted as a backend. */
public final class JsonEndpoint {
    private JsonEndpoint() {}

    public static MessageConsumer<Object> listen(Vertx vertx, Gateway gateway) {
        return vertx.eventBus()
                .consumer(
                        Addresses.LIKES,
                        message -> Futures.attempt(() -> gateway.ask(parse(message)))
                                .onSuccess(answer -> message.reply(toJson(answer)))
                                .onFailure(failure -> refuse(message, Problem.of(failure))));
    }

    /** The fields of a message, on the bus or on a bridge to it. */
    public static Fields fields(@Nullable Object body) {
        return Fields.of("the body", requireNonNullElse(body, Map.of()));
    }

    /** A failure on the bus holds only a number and a text, so a reason leads the text. */
    private static void refuse(Message<Object> message, Problem problem) {
        Problem.Reason reason = problem.reason();
        message.fail(problem.status(), reason == null ? problem.detail() : reason.word() + ": " + problem.detail());
    }

    private static Call<?> parse(Message<Object> message) {
        long arrivedNanos = System.nanoTime();
        Action action = Action.named(message.headers().get("action"));
        Call<?> call = action.parse(fields(message.body()), arrivedNanos);
        if (action.permission() == Permission.ADMIN) {
            AdminLog.record(action, "the event bus");
        }
        return call;
    }

    private static JsonObject toJson(Object answer) {
        return new JsonObject(answer instanceof EncodedJson encoded ? encoded.bytes() : Json.encodeToBuffer(answer));
    }
}
