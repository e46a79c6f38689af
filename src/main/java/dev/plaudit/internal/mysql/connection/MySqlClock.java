package dev.plaudit.internal.mysql.connection;

import dev.plaudit.model.Moment;
import io.vertx.core.Future;

/** The clock for work that nodes share. A node's own may be wrong, and would then put that work off for all, or do it too soon. */
public final class MySqlClock {
    private MySqlClock() {}

    public static Future<Moment> now(SqlSession session) {
        return session.list(Sql.of("SELECT UTC_TIMESTAMP(6)"), row -> RowValues.time(row, 0))
                .map(rows -> rows.get(0));
    }
}
