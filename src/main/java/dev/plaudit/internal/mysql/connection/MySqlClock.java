package dev.plaudit.internal.mysql.connection;

import dev.plaudit.model.Moment;
import io.vertx.core.Future;

/**
 * The clock for work that nodes share. A node's own may be wrong, and would then put that work off for all, or do it too soon.
 * An instance is one reading, which runs on by the node's monotonic clock.
 */
public record MySqlClock(Moment reading, long readNanos) {
    public static Future<Moment> now(SqlSession session) {
        return session.list(Sql.of("SELECT UTC_TIMESTAMP(6)"), row -> RowValues.time(row, 0))
                .map(rows -> rows.get(0));
    }

    public static Future<MySqlClock> read(SqlSession session) {
        return now(session).map(now -> new MySqlClock(now, System.nanoTime()));
    }

    public Moment now() {
        return at(System.nanoTime());
    }

    public Moment at(long nanoTime) {
        return new Moment(reading.micros() + (nanoTime - readNanos) / 1000);
    }
}
