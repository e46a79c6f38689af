package dev.plaudit.bench;

import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.joining;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * What a good team builds by hand: the bare script, a journal, and a timer that flushes it to MySQL as rows and counts.
 * It keeps no log, and never expires or loads anything. Arguments: port, Redis URL, MySQL URL.
 */
public final class WriteBehind {
    private static final String JOURNAL = "journal";
    private static final int FLUSH_INTERVAL_MILLIS = 200;
    private static final int MAX_FLUSH_ENTRIES = 10_000;

    private final Vertx vertx;
    private final RedisConnection redis;
    private final Pool mysql;

    private WriteBehind(Vertx vertx, RedisConnection redis, Pool mysql) {
        this.vertx = vertx;
        this.redis = redis;
        this.mysql = mysql;
    }

    public static void main(String[] args) {
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
        Pool mysql = Pool.pool(vertx, MySQLConnectOptions.fromUri(args[2]), new PoolOptions().setMaxSize(1));
        mysql.query("""
                CREATE TABLE behind_likes (post VARBINARY(255), user VARBINARY(128), liked_at DATETIME(6) NOT NULL,
                  PRIMARY KEY (post, user), KEY (post, liked_at), KEY (user, liked_at));
                CREATE TABLE behind_counts (post VARBINARY(255) PRIMARY KEY, likes BIGINT NOT NULL)""").execute().await();

        WriteBehind flusher = new WriteBehind(vertx, BareScript.connect(vertx, args[1]), mysql);
        flusher.flushForever();
        BareScript script = new BareScript(BareScript.connect(vertx, args[1]), JOURNAL);
        BareScript.serve(
                vertx,
                Integer.parseInt(args[0]),
                request -> request.path().equals("/v1/status") ? flusher.status() : script.answer(request));
    }

    /** A full flush is followed by the next at once. A failure ends the process, since its figures would be void. */
    private void flushForever() {
        oldest(MAX_FLUSH_ENTRIES)
                .compose(entries -> entries.size() == 0
                        ? succeededFuture(0)
                        : flush(entries).map(entries.size()))
                .onSuccess(flushed -> vertx.setTimer(
                        flushed == MAX_FLUSH_ENTRIES ? 1 : FLUSH_INTERVAL_MILLIS, timer -> flushForever()))
                .onFailure(failure -> {
                    System.err.println("The write-behind baseline could not flush: " + failure);
                    Runtime.getRuntime().halt(1);
                });
    }

    /** The benchmark's ids are letters, digits and hyphens, so they stand in the SQL as they are. */
    private Future<?> flush(Response entries) {
        StringJoiner likes = new StringJoiner(",", "INSERT IGNORE INTO behind_likes VALUES ", "");
        Map<String, String> latestCounts = new TreeMap<>();
        for (Response entry : entries) {
            String[] like = entry.get(1).get(1).toString().split(" ", -1);
            likes.add("('" + like[0] + "','" + like[1] + "',FROM_UNIXTIME(" + millisOf(entry) + "/1000))");
            latestCounts.put(like[0], like[2]);
        }
        String counts = latestCounts.entrySet().stream()
                .map(count -> "('" + count.getKey() + "'," + count.getValue() + ")")
                .collect(joining(
                        ",", "INSERT INTO behind_counts VALUES ", " ON DUPLICATE KEY UPDATE likes = VALUES(likes)"));
        String[] lastId = entries.get(entries.size() - 1).get(0).toString().split("-", -1);
        String firstKeptId = lastId[0] + "-" + (Long.parseLong(lastId[1]) + 1);
        return mysql.withTransaction(sql -> sql.query(likes.toString())
                        .execute()
                        .compose(inserted -> sql.query(counts).execute()))
                .compose(committed -> redis.send(Request.cmd(Command.XTRIM, JOURNAL, "MINID", firstKeptId)));
    }

    /** The lag is 0 only when the journal is empty. */
    private Future<String> status() {
        return oldest(1)
                .map(entries ->
                        entries.size() == 0 ? 0 : Math.max(1, System.currentTimeMillis() - millisOf(entries.get(0))))
                .map(lag -> "{\"lagMs\":" + lag + "}");
    }

    private Future<Response> oldest(int count) {
        return redis.send(Request.cmd(Command.XRANGE, JOURNAL, "-", "+", "COUNT", count));
    }

    private static long millisOf(Response entry) {
        String id = entry.get(0).toString();
        return Long.parseLong(id, 0, id.indexOf('-'), 10);
    }
}
