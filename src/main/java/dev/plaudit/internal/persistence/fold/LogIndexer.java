package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.log.LogIndexRows;
import io.vertx.core.Future;

/** Keeps the log's index within a block of its end. It starts at the log's beginning, so it also indexes an upgraded log. */
public final class LogIndexer {

    private final Database database;

    public LogIndexer(Database database) {
        this.database = database;
    }

    /** Answers whether there may be more to do at once. */
    public Future<Boolean> step() {
        return database.read(LogIndexRows::isBehind)
                .compose(
                        behind -> behind ? database.write(LogIndexRows::catchUp).map(true) : succeededFuture(false));
    }
}
