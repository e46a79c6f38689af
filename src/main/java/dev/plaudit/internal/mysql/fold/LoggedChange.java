package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the fold needs of one change in the log.
 *
 * @param count the resource's likes after it, as {@code owner} is its owner after it
 * @param likedAt null for a change of attributes
 * @param gained the like as it stands afterwards, by reaction
 * @param lost the like as it stood before; null if the log does not say, as for a {@code react} that format 1 journalled
 */
public record LoggedChange(
        long position,
        Resource resource,
        @Nullable String owner,
        long count,
        @Nullable Moment likedAt,
        Map<String, Counts> gained,
        @Nullable Map<String, Counts> lost) {

    public static Future<List<LoggedChange>> read(SqlSession session, long after, int limit) {
        Sql sql = Sql.of(
                "SELECT seq, type, resource_id, owner_id, like_count, liked_at, op, reaction, chosen, previous"
                        + " FROM #events WHERE seq > ? ORDER BY seq LIMIT ?",
                after,
                limit);
        return session.list(sql, LoggedChange::of);
    }

    private static LoggedChange of(Row row) {
        String op = RowValues.text(row, 6);
        boolean isOfAttributes = op.equals("owner");
        Map<String, Counts> like =
                isOfAttributes ? Map.of() : Counts.of(RowValues.text(row, 7), ReactionColumns.choice(row, 8));
        Map<String, Integer> previous = ReactionColumns.choice(row, 9);
        Map<String, Counts> lost = switch (op) {
            case "unlike" -> previous == null ? like : Counts.of(previous);
            case "react" -> previous == null ? null : Counts.of(previous);
            default -> Map.of();
        };
        return new LoggedChange(
                row.getLong(0),
                RowValues.resource(row, 1),
                RowValues.optionalText(row, 3),
                row.getLong(4),
                isOfAttributes ? null : RowValues.time(row, 5),
                op.equals("unlike") ? Map.of() : like,
                lost);
    }
}
