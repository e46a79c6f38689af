package dev.plaudit.internal.mysql.blocks;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The tables that mention users, each of which can be read for their ids a slice at a time. The smallest come first. */
public enum UserScan {
    HIDDEN_LIKES("SELECT DISTINCT user_id, user_id FROM #hidden_likes", "user_id"),
    LOG("SELECT user_id, seq FROM #events", "seq"),
    LIKES("SELECT DISTINCT user_id, user_id FROM #likes", "user_id");

    private static final int ROWS_PER_SLICE = 2000;

    /** @param next where to go on, or null at the table's end */
    public record UserSlice(List<String> users, @Nullable Object next) {}

    private record Mention(@Nullable String user, Object key) {}

    private final String select;
    private final String key;

    UserScan(String select, String key) {
        this.select = select;
        this.key = key;
    }

    /** @param after the {@code next} of the slice before, or null at the start */
    public Future<UserSlice> read(SqlSession session, @Nullable Object after) {
        return session.list(
                        Sql.of(select)
                                .addIfSet("WHERE " + key + " > ?", after)
                                .add("ORDER BY " + key + " LIMIT ?", ROWS_PER_SLICE),
                        row -> new Mention(row.getValue(0) == null ? null : RowValues.text(row, 0), row.getValue(1)))
                .map(rows -> new UserSlice(
                        rows.stream()
                                .map(Mention::user)
                                .filter(Objects::nonNull)
                                .distinct()
                                .toList(),
                        rows.size() < ROWS_PER_SLICE ? null : rows.get(rows.size() - 1).key));
    }
}
