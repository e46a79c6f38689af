package dev.plaudit.bus;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.model.Command;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Request;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageConsumer;
import java.util.function.Function;

/** Carries requests to the verticle that answers them. Every request is answered in its time, if only with a 503. */
public final class Gateway {
    private final EventBus bus;
    private final String likeVerticle;
    private final String persistenceVerticle;
    private final DeliveryOptions promptly;

    public Gateway(Vertx vertx, Addresses addresses, int likeVerticle) {
        this.bus = vertx.eventBus();
        this.likeVerticle = addresses.likeVerticle(likeVerticle);
        this.persistenceVerticle = addresses.persistenceVerticle();
        this.promptly = LocalCodec.SAME.on(bus).setSendTimeout(Request.PROMPTLY.toMillis());
    }

    /** Fails with a {@link Problem} and nothing else. */
    public Future<Object> ask(Request request) {
        DeliveryOptions options = request.patience().equals(Request.PROMPTLY)
                ? promptly
                : new DeliveryOptions(promptly)
                        .setSendTimeout(request.patience().toMillis());
        return bus.request(request instanceof Command.Verify ? persistenceVerticle : likeVerticle, request, options)
                .transform(reply -> {
                    if (reply.failed()) {
                        return failedFuture(
                                Problem.unavailable("Redis or MySQL did not answer in time", reply.cause()));
                    }
                    Object answer = reply.result().body();
                    return answer instanceof Problem problem ? failedFuture(problem) : succeededFuture(answer);
                });
    }

    /** The other end. */
    public static <R extends Request> MessageConsumer<R> serve(
            Vertx vertx, String address, Function<R, Future<?>> answer) {
        DeliveryOptions options = LocalCodec.SAME.on(vertx.eventBus());
        return vertx.eventBus()
                .localConsumer(
                        address,
                        message -> Futures.attempt(() -> answer.apply(message.body()))
                                .onComplete((result, failure) ->
                                        message.reply(failure == null ? result : Problem.of(failure), options)));
    }
}
