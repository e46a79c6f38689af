package dev.plaudit.internal.redis.connection;

import static io.vertx.core.Future.failedFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.config.RedisSettings;
import dev.plaudit.config.Server;
import dev.plaudit.config.SettingsException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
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
    private @Nullable Session session;
    /** After a silence, calls fail at once until a new connection answers, or each would wait the silence out. */
    private boolean silent;

    PipelinedConnection(Vertx vertx, Server server, RedisSettings settings, Role role) {
        this.vertx = vertx;
        this.options = options(server, settings.caFile(), role);
        this.clustered = settings.mode() == RedisSettings.Mode.CLUSTER;
        this.role = role;
        watchLater();
    }

    Future<Response> send(Request request) {
        return silent ? failedFuture(silence()) : session().send(request);
    }

    void close() {
        vertx.cancelTimer(watchdog);
        if (session != null) {
            session.end(new IOException("the connection is no longer in use"));
        }
    }

    private Session session() {
        Session current = session;
        if (current == null) {
            current = new Session();
            session = current;
            current.connect();
        }
        return current;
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
        Session watched = silent ? session() : session;
        if (watched != null && watched.isWaiting() && ++watched.quietTicks > SILENCE_MILLIS / WATCH_MILLIS) {
            silent = true;
            watched.end(silence());
        }
    }

    private static IOException silence() {
        return new IOException("no answer for " + SILENCE_MILLIS + " ms");
    }

    private static RedisOptions options(Server server, @Nullable String caFile, Role role) {
        String database = role == Role.SENTINEL || server.database().isEmpty() ? "" : "/" + server.database();
        RedisOptions options = new RedisOptions()
                .setConnectionString(server.scheme() + "://" + server.address() + database)
                .setPreferredProtocolVersion(ProtocolVersion.RESP2)
                .setMaxWaitingHandlers(MAX_WAITING);
        if (!server.password().reveal().isEmpty()) {
            options.setUser(server.user().isEmpty() ? "default" : server.user())
                    .setPassword(server.password().reveal());
        }
        options.getNetClientOptions().setHostnameVerificationAlgorithm("HTTPS");
        if (caFile != null) {
            options.getNetClientOptions().setTrustOptions(new PemTrustOptions().addCertPath(caFile));
        }
        return options;
    }

    /** One connection's life. Closing its client is the only way to free commands that hang. */
    private final class Session {
        private final Redis client = Redis.createClient(vertx, options);
        private final Set<Promise<Response>> waiting = new HashSet<>();
        private @Nullable Future<RedisConnection> connection;
        private int quietTicks;

        void connect() {
            connection = client.connect()
                    .compose(opened -> {
                        opened.exceptionHandler(this::end)
                                .endHandler(ended -> end(new IOException("the server hung up")));
                        return greet(opened).map(opened);
                    })
                    .onSuccess(ready -> silent = false)
                    .onFailure(this::end);
        }

        private Future<?> greet(RedisConnection opened) {
            return switch (role) {
                case PRIMARY -> opened.send(Request.cmd(Command.INFO)).map(PipelinedConnection.this::refuseUnfit);
                case REPLICA -> opened.send(Request.cmd(clustered ? Command.READONLY : Command.PING));
                case SENTINEL -> opened.send(Request.cmd(Command.PING));
            };
        }

        boolean isWaiting() {
            return !waiting.isEmpty() || connection == null || !connection.isComplete();
        }

        Future<Response> send(Request request) {
            Promise<Response> answer = Promise.promise();
            waiting.add(answer);
            requireNonNull(connection).compose(ready -> ready.send(request)).onComplete(reply -> {
                quietTicks = 0;
                if (waiting.remove(answer)) {
                    answer.handle(reply);
                }
            });
            return answer.future();
        }

        void end(Throwable cause) {
            if (session == this) {
                session = null;
                client.close();
            }
            List<Promise<Response>> abandoned = List.copyOf(waiting);
            waiting.clear();
            abandoned.forEach(answer -> answer.fail(cause));
        }
    }

    /** Uses INFO, since managed services disable CONFIG. */
    private Response refuseUnfit(Response info) {
        String text = info.toString();
        if (Pattern.compile("redis_version:[1-6]\\.").matcher(text).find()) {
            throw new SettingsException("redis.url must name Redis 7 or newer, or Valkey");
        }
        if (text.contains("_mode:sentinel")) {
            throw new SettingsException("redis.url names a sentinel, so redis.mode must be sentinel");
        }
        if (text.contains("cluster_enabled:1") != clustered) {
            throw new SettingsException("redis.mode must be cluster if redis.url names a Redis Cluster, and only then");
        }
        if (text.contains("maxmemory_policy:allkeys-")) {
            throw new SettingsException("Redis has an allkeys-* maxmemory-policy, which can evict likes that MySQL"
                    + " does not have yet: set it to volatile-lru");
        }
        if (text.contains("role:slave") && !clustered) {
            // It would pass its lagging data off as fresh. A cluster's replica redirects by itself.
            throw new IllegalStateException("READONLY the server is a replica, not the primary");
        }
        return info;
    }
}
