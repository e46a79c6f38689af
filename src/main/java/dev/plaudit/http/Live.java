package dev.plaudit.http;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.model.Problem;
import dev.plaudit.support.Health;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.ServerWebSocket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One verticle's WebSockets. */
final class Live {
    private static final long BEAT_MILLIS = 25_000;

    private final Vertx vertx;
    private final Desk desk;
    private final Watchlist watchlist;
    private final Health health;
    private final AtomicInteger onThisNode;
    private final int most;
    private final Set<LiveSocket> sockets = new HashSet<>();

    Live(Vertx vertx, Desk desk, Watchlist watchlist, Health health, int most) {
        this.vertx = vertx;
        this.desk = desk;
        this.watchlist = watchlist;
        this.health = health;
        this.onThisNode = health.metrics().sockets();
        this.most = most;
        vertx.setPeriodic(BEAT_MILLIS, due -> List.copyOf(sockets).forEach(LiveSocket::beat));
    }

    Future<Void> open(HttpServerRequest request, Caller caller) {
        if (!request.canUpgradeToWebSocket()) {
            throw Problem.invalid("this path takes a WebSocket upgrade");
        }
        if (health.isStopping()) {
            throw Problem.unavailable("the node is stopping");
        }
        if (onThisNode.get() >= most) {
            throw Problem.unavailable("this node has as many sockets as http.maxSockets allows");
        }
        Future<ServerWebSocket> upgraded = request.toWebSocket();
        request.resume();
        return upgraded.recover(failure -> failedFuture(Problem.invalid("the WebSocket handshake is malformed")))
                .onSuccess(socket -> adopt(new LiveSocket(vertx, socket, desk, watchlist), caller))
                .mapEmpty();
    }

    /** Vert.x's own shutdown would close them with 1000, and its shutdown handler keeps any other code from being sent. */
    Future<?> closeAll() {
        return Future.join(
                List.copyOf(sockets).stream().map(LiveSocket::closeSoon).toList());
    }

    private void adopt(LiveSocket socket, Caller caller) {
        sockets.add(socket);
        onThisNode.incrementAndGet();
        socket.start(caller, () -> {
            sockets.remove(socket);
            onThisNode.decrementAndGet();
        });
    }
}
