package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.likes.StampRows;
import dev.plaudit.internal.mysql.log.LogIndexRows;
import dev.plaudit.internal.mysql.log.LogRows;
import io.vertx.core.Future;
import java.time.Duration;

/** Deletes what is past its time, in steps small enough to hold nobody up. */
public final class Retention {

    private static final int ROWS_PER_STEP = 5000;

    /** For users whose clocks are ahead, and for nodes whose settings differ. */
    private static final Duration CLOCK_MARGIN = Duration.ofDays(1);

    private final Database database;
    private final Duration logRetention;

    public Retention(Database database, Duration logRetention) {
        this.database = database;
        this.logRetention = logRetention;
    }

    /** Never deletes a change that is not yet folded. Answers whether there may be more. */
    public Future<Boolean> purgeLog() {

        return database.read(LogRows::bounds)
                .compose(log -> database.write(session -> MySqlClock.now(session)
                        .compose(now -> LogRows.purge(
                                session, Math.min(now.minus(logRetention).micros(), log.folded()), ROWS_PER_STEP))
                        .compose(last -> last == 0
                                ? succeededFuture(false)
                                : LogIndexRows.purge(session, last).map(true))));
    }

    /** A stamp is needed until no write can be older. Those of a type with no {@code lateWrites} stay, in case another node has it. */
    public Future<Boolean> purgeStamps(String type, Duration lateWrites) {

        return database.usable()
                .compose(yes -> database.write(session -> MySqlClock.now(session)
                        .compose(now -> StampRows.purge(
                                session, type, now.minus(lateWrites.plus(CLOCK_MARGIN)), ROWS_PER_STEP))))
                .map(rows -> rows == ROWS_PER_STEP);
    }
}
