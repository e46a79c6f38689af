package dev.plaudit.internal.http.bridge;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.http.limits.BodyBudget;
import dev.plaudit.internal.http.limits.BufferBudget;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetServerOptions;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.sockjs.SockJSHandler;
import io.vertx.ext.web.handler.sockjs.SockJSSocket;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The SockJS and TCP bridges to the event bus. They speak the protocols of Vert.x's own bridges, which are not used because
 * they queue without limit for a client that does not read, and the TCP one also for a frame of any length.
 */
public final class BridgeServers {
    private static final int LENGTH_BYTES = 4;

    private final Vertx vertx;
    private final AuthorizedRequests requests;
    private final Settings settings;
    private final BodyBudget bodies;
    private final BufferBudget buffers;
    private final AtomicInteger socketsOnThisNode;
    private @Nullable NetServer server;

    public BridgeServers(
            Vertx vertx,
            AuthorizedRequests requests,
            Settings settings,
            NodeState node,
            BodyBudget bodies,
            BufferBudget buffers) {
        this.vertx = vertx;
        this.requests = requests;
        this.settings = settings;
        this.bodies = bodies;
        this.buffers = buffers;
        this.socketsOnThisNode = node.metrics().sockets();
    }

    /** Over WebSocket only: the transports that poll would need each session held to one node. */
    public void mountSockJs(Router router) {
        if (settings.bridges().sockjs()) {
            router.routeWithRegex("/eventbus/(?!info$|(.*/)?websocket$).*").handler(context -> context.fail(404));
            router.route("/eventbus*").subRouter(SockJSHandler.create(vertx).socketHandler(this::acceptSockJs));
        }
    }

    public Future<?> listenOnTcp() {
        int port = settings.bridges().tcpPort();
        if (port == 0) {
            return succeededFuture();
        }
        server = vertx.createNetServer(new NetServerOptions()
                .setIdleTimeout((int) settings.http().idleTimeout().toMillis())
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS));
        return server.connectHandler(this::acceptTcp)
                .listen(port, settings.http().host())
                .recover(failure -> failedFuture(new SettingsException(
                        "cannot listen on bridges.tcpPort " + port + ": " + failure.getMessage())));
    }

    /** SockJS clients go with the HTTP server. */
    public Future<?> close() {
        return server == null ? succeededFuture() : server.close();
    }

    private void acceptSockJs(SockJSSocket socket) {
        ConnectionMeter meter = ConnectionMeter.of(socket.routingContext().request());
        BridgeOutput output = new BridgeOutput(BridgeOutput.Dialect.SOCKJS, socket::write, socket::close, meter);
        BridgeSession session = new BridgeSession(vertx, requests, bodies, output);
        socket.handler(session::onFrame)
                .exceptionHandler(broken -> output.close())
                .closeHandler(gone -> release(session));
        count(output);
    }

    private void acceptTcp(NetSocket socket) {
        ConnectionMeter meter = ConnectionMeter.install(buffers, socket);
        BridgeOutput output = new BridgeOutput(
                BridgeOutput.Dialect.TCP,
                json -> socket.write(Buffer.buffer(LENGTH_BYTES + json.length())
                        .appendInt(json.length())
                        .appendBuffer(json)),
                () -> socket.pause().close(),
                meter);
        BridgeSession session = new BridgeSession(vertx, requests, bodies, output);
        socket.exceptionHandler(broken -> output.close()).closeHandler(gone -> release(session));
        RecordParser frames = RecordParser.newFixed(LENGTH_BYTES);
        awaitFrame(frames, output, json -> {
            meter.endMessage();
            session.onFrame(json);
        });
        socket.handler(frames);
        count(output);
    }

    /** A frame is its length, then that many bytes of JSON. */
    private static void awaitFrame(RecordParser frames, BridgeOutput output, Consumer<Buffer> onFrame) {
        frames.fixedSizeMode(LENGTH_BYTES);
        frames.handler(prefix -> {
            int length = prefix.getInt(0);
            if (length < 1 || length > JsonBodies.MAX_BYTES) {
                output.closeWith(new Problem(Problem.Kind.TOO_LARGE, "a frame must be 1 byte to 1 MiB long"));
                return;
            }
            frames.fixedSizeMode(length);
            frames.handler(json -> {
                awaitFrame(frames, output, onFrame);
                onFrame.accept(json);
            });
        });
    }

    private void count(BridgeOutput output) {
        if (socketsOnThisNode.incrementAndGet() > settings.http().maxSockets()) {
            output.closeWith(Problem.unavailable("this node has as many sockets as http.maxSockets allows"));
        }
    }

    private void release(BridgeSession session) {
        session.release();
        socketsOnThisNode.decrementAndGet();
    }
}
