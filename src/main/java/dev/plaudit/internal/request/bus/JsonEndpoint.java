package dev.plaudit.internal.request.bus;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Problem;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.MessageConsumer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers {@link Addresses#LIKES}. Whoever is on the bus is trusted as a backend. */
public final class JsonEndpoint {
    private JsonEndpoint() {}

    public static MessageConsumer<Object> listen(Vertx vertx, Gateway gateway) {
        return vertx.eventBus()
                .consumer(
                        Addresses.LIKES,
                        message -> Futures.attempt(() ->
                                        gateway.ask(parse(message.headers().get("action"), message.body())))
                                .onSuccess(answer -> message.reply(LocalCodec.toJson(answer)))
                                .onFailure(failure -> {
                                    Problem problem = Problem.of(failure);
                                    message.fail(problem.status(), problem.detail());
                                }));
    }

    /** The request that a message's {@code action} header and body make, on the bus or on a bridge to it. */
    public static Call<?> parse(@Nullable String action, @Nullable Object body) {
        return Action.named(action).parse(Fields.of("the body", requireNonNullElse(body, Map.of())), System.nanoTime());
    }
}
