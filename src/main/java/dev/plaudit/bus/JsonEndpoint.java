package dev.plaudit.bus;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.model.Action;
import dev.plaudit.model.Fields;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Request;
import dev.plaudit.support.Futures;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.Message;
import io.vertx.core.eventbus.MessageConsumer;
import java.util.Map;

/** Answers {@link Addresses#LIKES}. Whoever is on the bus is trusted as a backend. */
public final class JsonEndpoint {
    private JsonEndpoint() {}

    public static MessageConsumer<Object> listen(Vertx vertx, Gateway gateway) {
        return vertx.eventBus()
                .consumer(
                        Addresses.LIKES,
                        message -> Futures.attempt(() -> gateway.ask(parse(message)))
                                .onSuccess(answer -> message.reply(LocalCodec.toJson(answer)))
                                .onFailure(failure -> {
                                    Problem problem = Problem.of(failure);
                                    message.fail(problem.status(), problem.detail());
                                }));
    }

    private static Request parse(Message<Object> message) {
        return Action.named(message.headers().get("action"))
                .parse(Fields.of("the body", requireNonNullElse(message.body(), Map.of())));
    }
}
