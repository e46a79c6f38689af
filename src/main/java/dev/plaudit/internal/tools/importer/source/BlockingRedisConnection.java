package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.config.Server;
import dev.plaudit.internal.tools.client.CommandException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A blocking connection to one Redis node. It closes with its Vert.x. */
final class BlockingRedisConnection {
    private static final int TIMEOUT_SECONDS = 30;

    private final Server server;
    private final Redis client;
    private final RedisConnection connection;

    BlockingRedisConnection(Vertx vertx, Server server, @Nullable Path caFile) {
        this.server = server;
        RedisOptions options = new RedisOptions()
                .setConnectionString(server.scheme() + "://" + server.address() + "/" + server.database())
                .setPreferredProtocolVersion(ProtocolVersion.RESP2);
        if (!server.user().isEmpty()) {
            options.setUser(server.user());
        }
        if (!server.password().reveal().isEmpty()) {
            options.setPassword(server.password().reveal());
        }
        options.getNetClientOptions().setHostnameVerificationAlgorithm("HTTPS");
        if (caFile != null) {
            options.getNetClientOptions().setTrustOptions(new PemTrustOptions().addCertPath(caFile.toString()));
        }
        // Kept in a field, since Vert.x closes a client that has become unreachable.
        this.client = Redis.createClient(vertx, options);
        this.connection = await(client.connect());
    }

    Response send(Request request) {
        return await(connection.send(request));
    }

    /** Gives the items of each step of SCAN or ZSCAN. */
    void scan(Function<String, Request> atCursor, Consumer<Response> items) {
        String cursor = "0";
        do {
            Response step = send(atCursor.apply(cursor).arg("COUNT").arg(1_000));
            items.accept(step.get(1));
            cursor = step.get(0).toString();
        } while (!cursor.equals("0"));
    }

    private <T> T await(Future<T> reply) {
        return reply.timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .recover(failure -> Future.failedFuture(explained(failure)))
                .await();
    }

    /** A server that does not know a command quotes its arguments, which for the login hold the password. */
    private CommandException explained(Throwable failure) {
        String cause = String.valueOf(failure.getMessage()).split(", with args", 2)[0];
        return new CommandException("Redis at " + server.address() + ": " + cause);
    }
}
