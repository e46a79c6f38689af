package dev.plaudit.http;

import static io.vertx.core.Future.failedFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.bus.Addresses;
import dev.plaudit.bus.Gateway;
import dev.plaudit.bus.News;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.model.Problem;
import dev.plaudit.support.Health;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Serves REST, the live sockets, the bridges and the pages. */
public final class HttpVerticle extends VerticleBase {
    /** A feed of 100 ids, each of 255 bytes and each byte percent-encoded. */
    private static final int LONGEST_LINE = 96 * 1024;

    /** Longer than a long poll, a socket's beat, and the minute for which load balancers keep a connection. */
    static final int IDLE_SECONDS = 75;

    private static final int DRAIN_SECONDS = 10;

    private final Settings settings;
    private final Addresses addresses;
    private final Health health;
    private final Credentials credentials;
    private final int number;
    private final int port;
    private @Nullable HttpServer server;
    private @Nullable Live live;
    private @Nullable Bridges bridges;

    /** @param port as Vert.x takes it: verticles that give the same negative number share a free one */
    public HttpVerticle(
            Settings settings, Addresses addresses, Health health, Credentials credentials, int number, int port) {
        this.settings = settings;
        this.addresses = addresses;
        this.health = health;
        this.credentials = credentials;
        this.number = number;
        this.port = port;
    }

    @Override
    public Future<?> start() {
        Gateway gateway = new Gateway(vertx, addresses, number);
        Desk desk = new Desk(new Policy(settings), credentials, gateway, settings.auth());
        Watchlist watchlist = new Watchlist(vertx, gateway);
        live = new Live(vertx, desk, watchlist, health, settings.http().maxSockets());

        Bridges bridges = new Bridges(vertx, desk, settings, health);
        this.bridges = bridges;
        Router router = Router.router(vertx);
        router.route().handler(new Origins(settings));
        router.route().handler(new Api(new Routes(desk, live, settings, health).all(), credentials, health.metrics()));
        bridges.mountSockJs(router);
        Pages.mount(router);
        answerFailuresAsProblems(router);

        return new News(vertx, addresses)
                .onCounts(watchlist::hear)
                .compose(hearing -> bridges.listenOnTcp())
                .compose(bridged -> listen(router));
    }

    @Override
    public Future<?> stop() {
        health.beginStopping();
        return Future.join(
                        requireNonNull(live).closeAll(), requireNonNull(bridges).close())
                .transform(closed -> requireNonNull(server).shutdown(DRAIN_SECONDS, TimeUnit.SECONDS))
                .andThen(drained -> health.httpVerticles().stopped());
    }

    public int port() {
        return requireNonNull(server).actualPort();
    }

    private Future<HttpServer> listen(Router router) {
        HttpServerOptions options = new HttpServerOptions()
                .setMaxInitialLineLength(LONGEST_LINE)
                .setMaxHeaderSize(32 * 1024)
                .setIdleTimeout(IDLE_SECONDS)
                .setHandle100ContinueAutomatically(true)
                .setHttp2ClearTextEnabled(false)
                .setMaxWebSocketFrameSize(Bodies.MOST_BYTES)
                .setMaxWebSocketMessageSize(Bodies.MOST_BYTES)
                .setWebSocketClosingTimeout(2)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        server = vertx.createHttpServer(options)
                .requestHandler(router)
                .invalidRequestHandler(HttpVerticle::refuseMalformed);
        return server.listen(port, settings.http().host())
                .onSuccess(listening -> health.httpVerticles().started())
                .recover(failure -> failedFuture(new SettingsException(
                        "cannot listen on http.host " + settings.http().host() + " and http.port "
                                + settings.http().port() + ": " + failure.getMessage())));
    }

    private static void answerFailuresAsProblems(Router router) {
        router.errorHandler(
                400,
                context -> Responses.refuse(
                        context.response(), Problem.invalid("the path or the Host header is malformed")));
        router.errorHandler(
                403, context -> Responses.refuse(context.response(), Problem.forbidden("Origin is malformed")));
        router.errorHandler(404, context -> Responses.refuse(context.response(), Api.notFound()));
        router.errorHandler(
                405,
                context -> Responses.refuse(
                        context.response().putHeader(HttpHeaders.ALLOW, "GET"),
                        new Problem(Problem.Kind.METHOD_NOT_ALLOWED, "the method must be GET")));
        router.errorHandler(500, context -> Responses.refuse(context.response(), Problem.of(context.failure())));
    }

    private static void refuseMalformed(HttpServerRequest request) {
        Responses.refuse(
                request.response(),
                Problem.invalid(
                        "the request must be HTTP/1.1, with a first line of at most 96 KiB and headers of at most 32 KiB"));
        request.connection().close();
    }
}
