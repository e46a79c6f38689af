package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import io.vertx.core.Future;

/** Whoever writes to the tables that are derived from the log holds this until their transaction ends. */
public final class FoldLock {
    /** In {@code state}: how many holders have committed. */
    private static final String TURN = "fold.turn";

    private FoldLock() {}

    /**
     * Answers whether the transaction sees what the last holder wrote. It may not if its snapshot is older than the lock, as
     * on a server that takes one at {@code BEGIN}. It must then write nothing, and start again.
     */
    public static Future<Boolean> take(SqlSession session) {
        return StateRows.lock(session, LogRows.FOLDED, "0")
                .compose(locked -> StateRows.settle(session, TURN, "0"))
                // That read saw the snapshot, and an update sees the newest row.
                .compose(seen -> session.run(Sql.of(
                        "UPDATE #state SET content = ? WHERE name = ? AND content = ?",
                        Long.toString(Long.parseLong(seen) + 1),
                        TURN,
                        seen)))
                .map(rows -> rows == 1);
    }
}
