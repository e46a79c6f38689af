package dev.plaudit.internal.http;

import static io.vertx.core.Future.failedFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.http.bridge.BridgeServers;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.http.json.JsonResponses;
import dev.plaudit.internal.http.limits.BufferBudget;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.http.live.LiveSockets;
import dev.plaudit.internal.http.live.Watchlist;
import dev.plaudit.internal.http.log.RequestIds;
import dev.plaudit.internal.http.log.RequestLog;
import dev.plaudit.internal.http.rest.RestHandler;
import dev.plaudit.internal.http.rest.RestRoute;
import dev.plaudit.internal.http.rest.RestRoutes;
import dev.plaudit.internal.request.bus.CountFeed;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.telemetry.EventLoopDelay;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.tracing.TracingPolicy;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves REST, the live sockets, the bridges and the pages. */
public final class HttpVerticle extends VerticleBase {
    /** A feed of 100 ids, each of 255 bytes and each byte percent-encoded. */
    private static final int MAX_LINE = 96 * 1024;

    private static final int DRAIN_SECONDS = 10;

    private final Settings settings;
    private final Addresses addresses;
    private final NodeState node;
    private final SharedHttpState shared;
    private final int number;
    private final int port;
    private @Nullable HttpServer server;
    private @Nullable LiveSockets live;
    private @Nullable BridgeServers bridges;

    /** @param port as Vert.x takes it: verticles that give the same negative number share a free one */
    public HttpVerticle(
            Settings settings, Addresses addresses, NodeState node, SharedHttpState shared, int number, int port) {
        this.settings = settings;
        this.addresses = addresses;
        this.node = node;
        this.shared = shared;
        this.number = number;
        this.port = port;
    }

    @Override
    public Future<?> start() {
        EventLoopDelay.watch(vertx, node.metrics().eventLoopDelay("requests"));
        Gateway gateway = new Gateway(vertx, addresses.likeVerticle(number));
        AuthorizedRequests requests =
                new AuthorizedRequests(settings, shared.credentials(), gateway, node, shared.refusals());
        Watchlist watchlist = new Watchlist(vertx, gateway, shared.subscriptions(), node.failures());
        live = new LiveSockets(vertx, requests, watchlist, node, settings.http().maxSockets());

        BufferBudget buffers = shared.newBufferBudget();
        vertx.setPeriodic(1000, due -> buffers.closeStalledConnections());
        BridgeServers bridges = new BridgeServers(vertx, requests, settings, node, shared.bodies(), buffers);
        this.bridges = bridges;
        RestHandler rest =
                new RestHandler(routes(requests, live), requests, shared.bodies(), node.metrics(), shared.requestLog());
        RequestRouter router = new RequestRouter(vertx, new OriginCheck(settings), rest, bridges, shared.requestLog());

        return new CountFeed(vertx, addresses, number)
                .listen(watchlist::hear)
                .compose(hearing -> bridges.listenOnTcp())
                .compose(bridged -> listen(router, buffers));
    }

    @Override
    public Future<?> stop() {
        node.shutdown().beginStopping();
        return Future.join(
                        requireNonNull(live).closeAll(), requireNonNull(bridges).close())
                .transform(closed -> requireNonNull(server).shutdown(DRAIN_SECONDS, TimeUnit.SECONDS))
                .andThen(drained -> node.shutdown().httpVerticles().stopped());
    }

    public int port() {
        return requireNonNull(server).actualPort();
    }

    /** Where a node announces its reset. */
    public static String resetAddress(Addresses addresses) {
        return addresses.node() + ".reset";
    }

    private List<RestRoute> routes(AuthorizedRequests requests, LiveSockets sockets) {
        RestRoutes routes = new RestRoutes(requests, sockets, settings, node);
        Supplier<CompletionStage<?>> reset = shared.reset();
        if (reset == null) {
            return routes.all();
        }
        vertx.eventBus().localConsumer(resetAddress(addresses), announced -> sockets.closeAll());
        return routes.allWith(reset);
    }

    private Future<HttpServer> listen(RequestRouter router, BufferBudget buffers) {
        HttpServerOptions options = new HttpServerOptions()
                .setMaxInitialLineLength(MAX_LINE)
                .setMaxHeaderSize(32 * 1024)
                .setIdleTimeout((int) settings.http().idleTimeout().toMillis())
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS)
                .setHandle100ContinueAutomatically(true)
                .setHttp2ClearTextEnabled(false)
                // Vert.x's own spans would hold the path, and with it users' ids.
                .setTracingPolicy(TracingPolicy.IGNORE)
                // Writes go straight to Netty, where the meter counts them.
                .setStrictThreadMode(true)
                .setMaxWebSocketFrameSize(JsonBodies.MAX_BYTES)
                .setMaxWebSocketMessageSize(JsonBodies.MAX_BYTES)
                .setWebSocketClosingTimeout(2)
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false);
        server = vertx.createHttpServer(options)
                .connectionHandler(connection -> ConnectionMeter.install(buffers, connection))
                .requestHandler(router)
                .invalidRequestHandler(this::refuseMalformed);
        return server.listen(port, settings.http().host())
                .onSuccess(listening -> node.shutdown().httpVerticles().started())
                .recover(failure -> failedFuture(new SettingsException(
                        "cannot listen on http.host " + settings.http().host() + " and http.port "
                                + settings.http().port() + ": " + failure.getMessage())));
    }

    private void refuseMalformed(HttpServerRequest request) {
        Problem problem = Problem.invalid(
                "the request must be HTTP/1.1, with a first line of at most 96 KiB and headers of at most 32 KiB");
        RequestIds.assign(request);
        JsonResponses.refuse(request.response(), problem);
        shared.requestLog().record(request, RequestLog.NO_ROUTE, Caller.NOBODY, problem, System.nanoTime());
        request.connection().close();
    }
}
