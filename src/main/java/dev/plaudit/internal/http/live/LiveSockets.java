package dev.plaudit.internal.http.live;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.ServerWebSocket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One verticle's WebSockets. */
public final class LiveSockets {
    private static final long PING_MILLIS = 25_000;

    private final Vertx vertx;
    private final AuthorizedRequests requests;
    private final Watchlist watchlist;
    private final NodeState node;
    private final AtomicInteger onThisNode;
    private final int maxSockets;
    private final Set<LiveSocket> sockets = new HashSet<>();

    public LiveSockets(Vertx vertx, AuthorizedRequests requests, Watchlist watchlist, NodeState node, int maxSockets) {
        this.vertx = vertx;
        this.requests = requests;
        this.watchlist = watchlist;
        this.node = node;
        this.onThisNode = node.metrics().sockets();
        this.maxSockets = maxSockets;
        vertx.setPeriodic(PING_MILLIS, due -> List.copyOf(sockets).forEach(LiveSocket::ping));
    }

    public Future<Void> open(HttpServerRequest request, Caller caller, Caller.Address address) {
        if (!request.canUpgradeToWebSocket()) {
            throw Problem.invalid("this path takes a WebSocket upgrade");
        }
        if (node.shutdown().isStopping()) {
            throw Problem.unavailable("the node is stopping");
        }
        if (onThisNode.get() >= maxSockets) {
            throw Problem.unavailable("this node has as many sockets as http.maxSockets allows");
        }
        ConnectionMeter meter = ConnectionMeter.of(request);
        meter.queueFrames();
        Future<ServerWebSocket> upgraded = request.toWebSocket();
        request.resume();
        return upgraded.recover(failure -> failedFuture(Problem.invalid("the WebSocket handshake is malformed")))
                .onSuccess(
                        socket -> register(new LiveSocket(vertx, socket, address, meter, requests, watchlist), caller))
                .mapEmpty();
    }

    /** Vert.x's own shutdown would close them with 1000, and its shutdown handler keeps any other code from being sent. */
    public Future<?> closeAll() {
        return Future.join(
                List.copyOf(sockets).stream().map(LiveSocket::closeSoon).toList());
    }

    private void register(LiveSocket socket, Caller caller) {
        sockets.add(socket);
        onThisNode.incrementAndGet();
        socket.start(caller, () -> {
            sockets.remove(socket);
            onThisNode.decrementAndGet();
        });
    }
}
