package dev.plaudit;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.http.HttpVerticle;
import dev.plaudit.internal.http.SharedHttpState;
import dev.plaudit.internal.persistence.Startup;
import dev.plaudit.internal.persistence.StoreReset;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.EventLoopPlacer;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.DeliveryOptions;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole service as one verticle, for any Vert.x application to deploy. Undeploying it finishes the requests in
 * hand and flushes to MySQL.
 */
public final class Plaudit extends VerticleBase {
    private static final Logger LOG = LoggerFactory.getLogger(Plaudit.class);
    private static final AtomicInteger FREE_PORTS = new AtomicInteger();

    private final Settings settings;
    private final Addresses addresses = Addresses.unique();
    private final NodeState node = new NodeState();
    private final boolean isResettable;

    private volatile int port;
    private AutoCloseable gcMetrics = () -> {};
    private String storeDeployment = "";
    private Future<?> lastReset = Future.succeededFuture();

    public Plaudit(Settings settings) {
        this(settings, false);
    }

    Plaudit(Settings settings, boolean isResettable) {
        this.settings = settings;
        this.isResettable = isResettable;
    }

    @Override
    public Future<?> start() {
        return new Startup(vertx, settings, node)
                .run()
                .compose(guestKey -> SharedHttpState.load(
                        vertx, settings, guestKey, node.metrics(), isResettable ? this::reset : null))
                .compose(shared -> deployStoreVerticles().compose(stores -> deployHttpVerticles(shared, stores)))
                .onSuccess(started -> {
                    gcMetrics = node.metrics().watchGarbageCollection();
                    warm();
                });
    }

    @Override
    public Future<?> stop() throws Exception {
        gcMetrics.close();
        return super.stop();
    }

    /** The port that HTTP is served on, once it has started. */
    public int port() {
        return port;
    }

    private Future<StoreVerticles> deployStoreVerticles() {
        // A reset stops these while HTTP goes on, and data that is made to be thrown away needs no orderly end.
        StoreVerticles stores = new StoreVerticles(settings, addresses, isResettable ? node.stoppingApart() : node);
        return vertx.deployVerticle(stores)
                .onSuccess(id -> storeDeployment = id)
                .map(stores);
    }

    /** Each shares the thread of its like verticle. */
    private Future<Void> deployHttpVerticles(SharedHttpState shared, StoreVerticles stores) {
        EventLoopPlacer placer = new EventLoopPlacer(vertx);
        int wantedPort = settings.http().port() == 0
                ? FREE_PORTS.decrementAndGet()
                : settings.http().port();
        return Futures.sequentially(
                IntStream.range(0, settings.eventLoops()).boxed().toList(), n -> {
                    HttpVerticle http = new HttpVerticle(settings, addresses, node, shared, n, wantedPort);
                    return placer.deployOn(stores.loop(n), http).onSuccess(loop -> port = http.port());
                });
    }

    /** Empties the stores while nothing uses them. Resets take turns, and may be asked for from any thread. */
    private CompletionStage<?> reset() {
        Promise<Object> done = Promise.promise();
        context.runOnContext(turn -> lastReset = lastReset
                .transform(earlier -> {
                    vertx.eventBus()
                            .publish(
                                    HttpVerticle.resetAddress(addresses),
                                    null,
                                    new DeliveryOptions().setLocalOnly(true));
                    return vertx.undeploy(storeDeployment)
                            .otherwiseEmpty()
                            .compose(stopped -> StoreReset.run(vertx, settings, node))
                            .transform(emptied -> deployStoreVerticles()
                                    .compose(deployed -> emptied.succeeded()
                                            ? Future.succeededFuture()
                                            : Future.failedFuture(emptied.cause())));
                })
                .onComplete(done::complete, done::fail));
        return done.future().toCompletionStage();
    }

    private void warm() {
        if (settings.cache().warm() > 0) {
            new Gateway(vertx, addresses.likeVerticle(0))
                    .ask(Call.trusted(
                            new WarmCommand(List.of(), settings.cache().warm()), Handlers::warm))
                    .onFailure(failure -> LOG.warn("cache.warm has not finished: {}", failure.getMessage()));
        }
    }
}
