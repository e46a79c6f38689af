package dev.plaudit.testing;

import dev.plaudit.internal.tools.devserver.RedisServer;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An operator's commands to one Redis. Each has its own connection, so restarts do not matter. */
public final class RedisAdmin {
    private static final Vertx VERTX =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));

    private RedisAdmin() {}

    public static Response send(RedisServer server, String command, Object... arguments) {
        Redis client = Redis.createClient(
                VERTX,
                new RedisOptions()
                        .setConnectionString(server.url())
                        .setPreferredProtocolVersion(ProtocolVersion.RESP2));
        Request request = Request.cmd(Command.create(command));
        for (Object argument : arguments) {
            request.arg(argument instanceof Buffer bytes ? bytes : Buffer.buffer(argument.toString()));
        }
        return client.connect()
                .compose(connection -> connection.send(request))
                .timeout(30, TimeUnit.SECONDS)
                .eventually(client::close)
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    /** A field of INFO; empty if there is none. */
    public static String info(RedisServer server, String field) {
        return everything(server)
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findFirst()
                .orElse("");
    }

    /** A sentinel cuts off every client of a server whose role it changes. */
    private static String everything(RedisServer server) {
        try {
            return send(server, "INFO", "everything").toString();
        } catch (CompletionException cutOff) {
            return send(server, "INFO", "everything").toString();
        }
    }

    /** The first number in a field of INFO; 0 if there is none. */
    public static long number(RedisServer server, String field) {
        Matcher digits = Pattern.compile("\\d+").matcher(info(server, field));
        return digits.find() ? Long.parseLong(digits.group()) : 0;
    }
}
