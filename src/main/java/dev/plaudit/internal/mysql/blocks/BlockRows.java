package dev.plaudit.internal.mysql.blocks;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Blocked users, by the SHA-256 of their ids, since a block outlives an erasure. Each change takes a higher version under one
 * lock, so a node reads only what is new to it. For that, a lifted block keeps its row.
 */
public final class BlockRows {
    public static final int MAX_BLOCKS = 100_000;

    private static final String LAST_VERSION = "blocks.version";
    private static final List<BlockState> STATES = List.of(BlockState.values());
    public static final String SELECT_BLOCKED =
            "SELECT user_hash, state FROM #blocks WHERE state >= " + STATES.indexOf(BlockState.BLOCKED);
    private static final String COUNT = "blocks.count";

    /** @param userHash in hexadecimal */
    public record BlockRow(String userHash, BlockState state, long version) {}

    private BlockRows() {}

    public static BlockState state(int stored) {
        return STATES.get(stored);
    }

    static int stored(BlockState state) {
        return STATES.indexOf(state);
    }

    public static String hashOf(String user) {
        return HexFormat.of().formatHex(Digests.of("SHA-256", user));
    }

    public static Future<List<BlockRow>> changedAfter(SqlSession session, long version, int most) {
        return session.list(
                Sql.of(
                        "SELECT user_hash, state, changed_at FROM #blocks WHERE changed_at > ? ORDER BY changed_at LIMIT ?",
                        version,
                        most),
                row -> new BlockRow(RowValues.text(row, 0), STATES.get(row.getInteger(1)), row.getLong(2)));
    }

    public static Future<BlockState> of(SqlSession session, String userHash) {
        return session.number(Sql.of("SELECT state FROM #blocks WHERE user_hash = ?", userHash))
                .map(state -> STATES.get(state.intValue()));
    }

    /** Changes one user's state within the session's transaction, and answers with the new one. */
    public static Future<BlockState> update(SqlSession session, String userHash, UnaryOperator<BlockState> change) {
        return StateRows.lock(session, LAST_VERSION, "0")
                .compose(last -> of(session, userHash).compose(old -> {
                    BlockState state = change.apply(old);
                    long version =
                            Math.max(Long.parseLong(last) + 1, Moment.now().micros());
                    return state == old
                            ? succeededFuture(state)
                            : count(session, (state == BlockState.NONE ? 0 : 1) - (old == BlockState.NONE ? 0 : 1))
                                    .compose(counted -> StateRows.set(session, LAST_VERSION, version))
                                    .compose(raised -> session.insert(
                                            "#blocks (user_hash, state, changed_at)",
                                            Collections.singletonList(
                                                    SqlSession.row(userHash, STATES.indexOf(state), version)),
                                            "state = VALUES(state), changed_at = VALUES(changed_at)"))
                                    .map(state);
                }));
    }

    private static Future<Void> count(SqlSession session, int gain) {
        return StateRows.lock(session, COUNT, "0")
                .map(Long::parseLong)
                .compose(blocks -> blocks + gain > MAX_BLOCKS
                        ? failedFuture(
                                new Problem(Problem.Kind.LIMIT_REACHED, "there may be " + MAX_BLOCKS + " blocks"))
                        : StateRows.set(session, COUNT, blocks + gain));
    }
}
