package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.log.LogIndexRows;
import dev.plaudit.internal.mysql.log.LogTail;
import io.vertx.core.Future;

/** Keeps the log's index within a block of its end. It starts at the log's beginning, so it also indexes an upgraded log. */
public record LogIndexer(Database database, LogTail tail) {
    /** Answers whether there may be more to do at once. */
    public Future<Boolean> step() {
        return database.read(session -> LogIndexRows.isBehind(session, tail))
                .compose(behind -> behind
                        ? database.write(session -> LogIndexRows.catchUp(session, tail))
                        : succeededFuture(false));
    }
}
