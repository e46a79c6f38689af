package dev.plaudit.bench;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import java.util.List;

/** The fastest thing that a team would write by hand: no router, no bus, no checks, no MySQL. Arguments: port, Redis URL. */
public final class BareScript {
    private static final String LIKE = """
            local added = redis.call('ZADD', KEYS[1], 'NX', ARGV[3], ARGV[1])
            if added == 1 then redis.call('SADD', KEYS[2], ARGV[2]) end
            return {added, redis.call('ZCARD', KEYS[1])}""";
    private static final String FEED = """
            local reply = {}
            for k, key in ipairs(KEYS) do
              reply[2 * k - 1] = redis.call('ZCARD', key)
              reply[2 * k] = redis.call('ZSCORE', key, ARGV[1]) and 1 or 0
            end
            return reply""";

    private final RedisConnection redis;
    private final String likeSha;
    private final String feedSha;

    private BareScript(RedisConnection redis) {
        this.redis = redis;
        this.likeSha =
                redis.send(Request.cmd(Command.SCRIPT, "LOAD", LIKE)).await().toString();
        this.feedSha =
                redis.send(Request.cmd(Command.SCRIPT, "LOAD", FEED)).await().toString();
    }

    public static void main(String[] args) {
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
        BareScript server = new BareScript(Redis.createClient(vertx, new RedisOptions().setConnectionString(args[1]))
                .connect()
                .await());
        vertx.createHttpServer()
                .requestHandler(request -> (request.method().equals(HttpMethod.PUT)
                                ? server.like(request)
                                : server.feed(request))
                        .onSuccess(json -> request.response()
                                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                                .end(json))
                        .onFailure(
                                failure -> request.response().setStatusCode(500).end()))
                .listen(Integer.parseInt(args[0]), "127.0.0.1")
                .await();
    }

    private Future<String> like(HttpServerRequest request) {
        String[] path = request.path().split("/", -1);
        return redis.send(Request.cmd(
                        Command.EVALSHA,
                        likeSha,
                        2,
                        "likers:" + path[4],
                        "liked:" + path[6],
                        path[6],
                        path[4],
                        System.currentTimeMillis()))
                .map(reply -> "{\"changed\":" + reply.get(0).toBoolean() + ",\"count\":"
                        + reply.get(1).toLong() + "}");
    }

    private Future<String> feed(HttpServerRequest request) {
        List<String> ids = request.params().getAll("id");
        Request call = Request.cmd(Command.EVALSHA).arg(feedSha).arg(ids.size());
        ids.forEach(id -> call.arg("likers:" + id));
        return redis.send(call.arg(request.getParam("viewer", ""))).map(reply -> {
            StringBuilder json = new StringBuilder("{\"items\":[");
            for (int i = 0; i < ids.size(); i++) {
                json.append(i == 0 ? "{\"id\":\"" : ",{\"id\":\"").append(ids.get(i));
                json.append("\",\"count\":").append(reply.get(2 * i).toLong());
                json.append(",\"liked\":")
                        .append(reply.get(2 * i + 1).toBoolean())
                        .append('}');
            }
            return json.append("]}").toString();
        });
    }
}
