package dev.plaudit.bench;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fastest thing that a team would write by hand: no router, no bus, no checks, no MySQL. Arguments: port, Redis URL. */
public final class BareScript {
    /** KEYS: the resource's likers, the user's likes and, if there is one, the journal. ARGV: user, resource, time. */
    private static final String LIKE = """
            local added = redis.call('ZADD', KEYS[1], 'NX', ARGV[3], ARGV[1])
            local count = redis.call('ZCARD', KEYS[1])
            if added == 1 then
              redis.call('SADD', KEYS[2], ARGV[2])
              if KEYS[3] then redis.call('XADD', KEYS[3], '*', 'like', table.concat({ARGV[2], ARGV[1], count}, ' ')) end
            end
            return {added, count}""";

    private static final String FEED = """
            local reply = {}
            for k, key in ipairs(KEYS) do
              reply[2 * k - 1] = redis.call('ZCARD', key)
              reply[2 * k] = redis.call('ZSCORE', key, ARGV[1]) and 1 or 0
            end
            return reply""";

    /** Vert.x closes a client that has become unreachable. */
    private static final List<Redis> CLIENTS = new ArrayList<>();

    private final RedisConnection redis;
    private final String likeSha;
    private final String feedSha;
    private final @Nullable String journal;

    /** @param journal the key of a stream that each new like is appended to, or null for none */
    BareScript(RedisConnection redis, @Nullable String journal) {
        this.journal = journal;
        this.redis = redis;
        this.likeSha =
                redis.send(Request.cmd(Command.SCRIPT, "LOAD", LIKE)).await().toString();
        this.feedSha =
                redis.send(Request.cmd(Command.SCRIPT, "LOAD", FEED)).await().toString();
    }

    public static void main(String[] args) {
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
        BareScript script = new BareScript(connect(vertx, args[1]), null);
        serve(vertx, Integer.parseInt(args[0]), script::answer);
    }

    static RedisConnection connect(Vertx vertx, String url) {
        Redis client = Redis.createClient(
                vertx, new RedisOptions().setConnectionString(url).setPreferredProtocolVersion(ProtocolVersion.RESP2));
        CLIENTS.add(client);
        return client.connect().await();
    }

    static void serve(Vertx vertx, int port, Function<HttpServerRequest, Future<String>> answer) {
        vertx.createHttpServer()
                .requestHandler(request -> answer.apply(request)
                        .onSuccess(json -> request.response()
                                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                                .end(json))
                        .onFailure(
                                failure -> request.response().setStatusCode(500).end()))
                .listen(port, "127.0.0.1")
                .await();
    }

    Future<String> answer(HttpServerRequest request) {
        return request.method().equals(HttpMethod.PUT) ? like(request) : feed(request);
    }

    private Future<String> like(HttpServerRequest request) {
        String[] path = request.path().split("/", -1);
        String resource = path[4];
        String user = path[6];
        Request call = Request.cmd(Command.EVALSHA).arg(likeSha).arg(journal == null ? 2 : 3);
        call.arg("likers:" + resource).arg("liked:" + user);
        if (journal != null) {
            call.arg(journal);
        }
        return redis.send(call.arg(user).arg(resource).arg(System.currentTimeMillis()))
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
