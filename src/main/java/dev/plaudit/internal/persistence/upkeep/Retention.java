package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.LogRows;
import dev.plaudit.internal.mysql.TopRows;
import dev.plaudit.internal.mysql.audit.CountAudit;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;

/** Deletes old log rows and old hourly counts, in steps small enough to hold nobody up. */
public final class Retention {
    private static final int ROWS_PER_STEP = 5000;

    private final Database database;
    private final Duration logRetention;
    private String lastType = "";

    public Retention(Database database, Duration logRetention) {
        this.database = database;
        this.logRetention = logRetention;
    }

    /** Each of these answers whether there may be more. */
    public Future<Boolean> purgeLog() {
        return database.usable()
                .compose(yes -> database.write(
                        session -> LogRows.purge(session, Moment.now().minus(logRetention), ROWS_PER_STEP)));
    }

    public Future<Boolean> purgeHours() {
        return database.read(session -> CountAudit.typeAfter(session, lastType)).compose(type -> {
            if (type.isEmpty()) {
                lastType = "";
                return succeededFuture(false);
            }
            return database.write(session -> TopRows.purge(session, type.get(), ROWS_PER_STEP))
                    .onSuccess(rows -> lastType = rows < ROWS_PER_STEP ? type.get() : lastType)
                    .map(true);
        });
    }
}
