package dev.plaudit.like;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Addresses;
import dev.plaudit.bus.Gateway;
import dev.plaudit.bus.JsonEndpoint;
import dev.plaudit.bus.News;
import dev.plaudit.bus.Nudges;
import dev.plaudit.config.Settings;
import dev.plaudit.redis.Journal;
import dev.plaudit.redis.OpsScript;
import dev.plaudit.redis.RedisStore;
import dev.plaudit.support.Futures;
import dev.plaudit.support.Health;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.MessageConsumer;
import java.time.Duration;
import java.util.function.Supplier;

/** Answers requests from the event bus. */
public final class LikeVerticle extends VerticleBase {
    private final Settings settings;
    private final Addresses addresses;
    private final Health health;
    private final int number;
    private Supplier<Future<?>> finish = Future::succeededFuture;

    public LikeVerticle(Settings settings, Addresses addresses, Health health, int number) {
        this.settings = settings;
        this.addresses = addresses;
        this.health = health;
        this.number = number;
    }

    @Override
    public Future<?> start() {
        RedisStore redis = new RedisStore(vertx, settings, health);
        Backlog backlog = new Backlog(vertx, new Journal(redis), settings);
        Aftermath aftermath = new Aftermath(vertx, backlog, new News(vertx, addresses));
        Dispatcher dispatcher = Dispatcher.wire(
                vertx, settings, health, redis, new OpsScript(redis, aftermath), backlog, new Nudges(vertx, addresses));
        Admission admission = new Admission();

        Gateway.serve(vertx, addresses.likeVerticle(number), request -> admission.admit(request, dispatcher::answer));
        MessageConsumer<Object> json = JsonEndpoint.listen(vertx, new Gateway(vertx, addresses, number));
        finish = () -> Future.join(json.unregister(), health.httpVerticles().allStopped(context))
                .eventually(admission::close)
                .andThen(drained -> aftermath.announce());
        return json.completion().onSuccess(listening -> health.likeVerticles().started());
    }

    @Override
    public Future<?> stop() {
        health.beginStopping();
        return Futures.within(Duration.ofSeconds(15), finish.get(), succeededFuture())
                .otherwiseEmpty()
                .andThen(finished -> health.likeVerticles().stopped());
    }
}
