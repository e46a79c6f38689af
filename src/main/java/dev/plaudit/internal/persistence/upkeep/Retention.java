package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.LogRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.log.LogIndexRows;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;

/** Deletes old changes from the log, in steps small enough to hold nobody up, and never one that is not yet folded. */
public final class Retention {

    private static final int ROWS_PER_STEP = 5000;

    private final Database database;
    private final Duration logRetention;

    public Retention(Database database, Duration logRetention) {
        this.database = database;
        this.logRetention = logRetention;
    }

    /** Answers whether there may be more. */
    public Future<Boolean> purgeLog() {
        long cutoff = Moment.now().minus(logRetention).micros();
        return database.read(LogRows::bounds)
                .compose(log ->
                        database.write(session -> LogRows.purge(session, Math.min(cutoff, log.folded()), ROWS_PER_STEP)
                                .compose(last -> last == 0
                                        ? succeededFuture(false)
                                        : LogIndexRows.purge(session, last).map(true))));
    }
}
