package dev.plaudit.internal.redis.connection;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.config.RedisSettings;
import dev.plaudit.config.Server;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One held, pipelined connection to one server. It adds the two things that the client lacks: it gives up on a server
 * that has gone silent, and it connects again. Confined to one context.
 */
final class PipelinedConnection {
    private static final long SILENCE_MILLIS = 3000;
    private static final long WATCH_MILLIS = 250;
    /** Far above what the verticles admit. */
    private static final int MAX_WAITING = 200_000;

    enum Role {
        PRIMARY,
        REPLICA,
        SENTINEL
    }

    private final Vertx vertx;
    private final RedisOptions options;
    private final Role role;
    private final boolean clustered;
    private long watchdog;
    private @Nullable RedisSession session;
    /** After a silence, calls fail at once until a new connection answers, or each would wait the silence out. */
    private boolean silent;

    PipelinedConnection(Vertx vertx, Server server, RedisSettings settings, Role role) {
        this.vertx = vertx;
        this.options = ConnectionOptions.of(server, settings, role).setMaxWaitingHandlers(MAX_WAITING);
        this.clustered = settings.mode() == RedisSettings.Mode.CLUSTER;
        this.role = role;
        watchLater();
    }

    Future<Response> send(Request request) {
        return silent ? failedFuture(silence()) : session().send(request);
    }

    Future<Response> evaluate(ScriptCall call) {
        return silent ? failedFuture(silence()) : session().evaluate(call);
    }

    void close() {
        vertx.cancelTimer(watchdog);
        if (session != null) {
            session.end(new IOException("the connection is no longer in use"));
        }
    }

    private RedisSession session() {
        if (session == null || session.hasEnded()) {
            session = new RedisSession(vertx, options, role, clustered);
            session.connected().onSuccess(ready -> silent = false);
        }
        return session;
    }

    /** Not a periodic timer: after a pause of this process, its missed ticks would all come at once and blame Redis. */
    private void watchLater() {
        watchdog = vertx.setTimer(WATCH_MILLIS, due -> {
            watchLater();
            watch();
        });
    }

    /** A silent server is tried again from here, so that the first call after its return does not fail. */
    private void watch() {
        RedisSession watched = silent ? session() : session;
        if (watched != null && watched.tick() > SILENCE_MILLIS / WATCH_MILLIS) {
            silent = true;
            watched.end(silence());
        }
    }

    private static IOException silence() {
        return new IOException("no answer for " + SILENCE_MILLIS + " ms");
    }
}
