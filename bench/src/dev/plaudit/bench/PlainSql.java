package dev.plaudit.bench;

import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.Tuple;

/** What most applications do: a transaction for each like, with a row and a counter. Arguments: port, MySQL URL. */
public final class PlainSql {
    private PlainSql() {}

    public static void main(String[] args) {
        Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
        Pool pool = Pool.pool(
                vertx,
                MySQLConnectOptions.fromUri(args[1]).setCachePreparedStatements(true),
                new PoolOptions().setMaxSize(32));
        pool.query("""
                CREATE TABLE sql_likes (post VARBINARY(255), user VARBINARY(128), liked_at DATETIME(6) NOT NULL,
                  PRIMARY KEY (post, user), KEY (post, liked_at), KEY (user, liked_at));
                CREATE TABLE sql_counts (post VARBINARY(255) PRIMARY KEY, likes BIGINT NOT NULL)""").execute().await();
        vertx.createHttpServer()
                .requestHandler(request -> like(pool, request.path().split("/", -1))
                        .onSuccess(changed -> request.response().end("{\"changed\":" + changed + "}"))
                        .onFailure(
                                failure -> request.response().setStatusCode(500).end()))
                .listen(Integer.parseInt(args[0]), "127.0.0.1")
                .await();
    }

    private static Future<Boolean> like(Pool pool, String[] path) {
        return pool.withTransaction(sql -> sql.preparedQuery("INSERT IGNORE INTO sql_likes VALUES (?, ?, NOW(6))")
                .execute(Tuple.of(path[4], path[6]))
                .compose(inserted -> inserted.rowCount() == 0
                        ? succeededFuture(false)
                        : sql.preparedQuery(
                                        "INSERT INTO sql_counts VALUES (?, 1) ON DUPLICATE KEY UPDATE likes = likes + 1")
                                .execute(Tuple.of(path[4]))
                                .map(true)));
    }
}
