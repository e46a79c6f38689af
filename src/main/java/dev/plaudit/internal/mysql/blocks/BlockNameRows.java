package dev.plaudit.internal.mysql.blocks;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ids of blocked users, beside their hashes in {@code blocks}, so that support can read the list. No like is decided
 * by them.
 */
public final class BlockNameRows {

    private static final String BLOCKED = "state >= " + BlockRows.stored(BlockState.BLOCKED);

    private BlockNameRows() {}

    /** Comes before the block, whose row so never lacks the id. */
    public static Future<Void> name(SqlSession session, String user) {
        return session.insert(
                "#blocks (user_hash, state, changed_at, user_id)",
                Collections.singletonList(
                        SqlSession.row(BlockRows.hashOf(user), BlockRows.stored(BlockState.NONE), 0, user)),
                "user_id = VALUES(user_id), erased = FALSE");
    }

    /** For an id that was found elsewhere. It may have been erased since. */
    public static Future<?> nameUnlessErased(SqlSession session, String user) {
        return session.run(Sql.of(
                "UPDATE #blocks SET user_id = ? WHERE user_hash = ? AND NOT erased", user, BlockRows.hashOf(user)));
    }

    public static Future<?> erase(SqlSession session, String user) {
        return session.run(
                Sql.of("UPDATE #blocks SET user_id = NULL, erased = TRUE WHERE user_hash = ?", BlockRows.hashOf(user)));
    }

    /** The hashes of the blocks after that version whose user is neither known nor erased, each with its version. */
    public static Future<List<Map.Entry<String, Long>>> unnamedAfter(SqlSession session, long version) {
        return session.list(
                Sql.of(
                        "SELECT user_hash, changed_at FROM #blocks WHERE changed_at > ? AND user_id IS NULL AND NOT erased AND "
                                + BLOCKED,
                        version),
                row -> Map.entry(RowValues.text(row, 0), row.getLong(1)));
    }

    /**
     * The newest first. A block's version is the time of its last change.
     *
     * @param hashes null for all
     */
    public static Future<List<Answers.Block>> newest(
            SqlSession session, @Nullable List<String> hashes, @Nullable Long beforeVersion, int most) {
        return session.list(
                Sql.of("SELECT user_id, user_hash, state, changed_at FROM #blocks WHERE " + BLOCKED)
                        .inIfSet("AND user_hash", hashes)
                        .addIfSet("AND changed_at < ?", beforeVersion)
                        .add("ORDER BY changed_at DESC LIMIT ?", most),
                row -> new Answers.Block(
                        row.getValue(0) == null ? null : RowValues.text(row, 0),
                        RowValues.text(row, 1),
                        BlockRows.state(row.getInteger(2)) == BlockState.BLOCKED_AND_HIDDEN,
                        new Moment(row.getLong(3))));
    }
}
