package dev.plaudit;

import dev.plaudit.bus.Addresses;
import dev.plaudit.bus.Gateway;
import dev.plaudit.config.Settings;
import dev.plaudit.http.Credentials;
import dev.plaudit.http.HttpVerticle;
import dev.plaudit.like.LikeVerticle;
import dev.plaudit.model.Command;
import dev.plaudit.persistence.PersistenceVerticle;
import dev.plaudit.persistence.Startup;
import dev.plaudit.support.Futures;
import dev.plaudit.support.Health;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.List;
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
    private final Health health = new Health();
    private final List<Integer> loops;
    private volatile int port;

    public Plaudit(Settings settings) {
        this.settings = settings;
        this.loops = IntStream.range(0, settings.eventLoops()).boxed().toList();
    }

    /**
     * Vert.x deals event loops out in turn. With one more than {@code eventLoops}, this order puts each HTTP verticle on
     * the thread of its like verticle, and the persistence verticle on one of its own.
     */
    @Override
    public Future<?> start() {
        return new Startup(vertx, settings, health)
                .run()
                .compose(guestKey -> Credentials.load(vertx, settings.auth(), guestKey))
                .compose(credentials -> deployLikeVerticles()
                        .compose(deployed -> vertx.deployVerticle(new PersistenceVerticle(settings, addresses, health)))
                        .compose(deployed -> deployHttpVerticles(credentials)))
                .onSuccess(started -> warm());
    }

    /** The port that HTTP is served on, once it has started. */
    public int port() {
        return port;
    }

    private Future<Void> deployLikeVerticles() {
        return Futures.inTurn(loops, n -> vertx.deployVerticle(new LikeVerticle(settings, addresses, health, n)));
    }

    private Future<Void> deployHttpVerticles(Credentials credentials) {
        int wanted = settings.http().port() == 0
                ? FREE_PORTS.decrementAndGet()
                : settings.http().port();
        return Futures.inTurn(loops, n -> {
            HttpVerticle http = new HttpVerticle(settings, addresses, health, credentials, n, wanted);
            return vertx.deployVerticle(http).onSuccess(deployed -> port = http.port());
        });
    }

    private void warm() {
        if (settings.cache().warm() > 0) {
            new Gateway(vertx, addresses, 0)
                    .ask(new Command.Warm(List.of(), settings.cache().warm()))
                    .onFailure(failure -> LOG.warn("cache.warm has not finished: {}", failure.getMessage()));
        }
    }
}
