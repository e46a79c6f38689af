package dev.plaudit.internal.mysql.log;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the fold and the log's index need of one change.
 *
 * @param count the resource's likes after it, as {@code owner} is its owner after it
 * @param likedAt null for a change of attributes
 * @param after the user's reactions and amounts afterwards
 * @param before null if the log does not say, as for a {@code react} that format 1 journalled
 */
public record LoggedChange(
        long position,
        String type,
        String id,
        @Nullable String user,
        @Nullable String owner,
        long count,
        @Nullable Moment likedAt,
        Map<String, Integer> after,
        @Nullable Map<String, Integer> before) {

    static LoggedChange of(long position, Change change) {
        return new LoggedChange(
                position,
                change.type(),
                change.id(),
                change.user(),
                change.owner(),
                change.count(),
                change.likedAt(),
                Choices.after(change),
                before(change.op(), change.reaction(), change.previous()));
    }

    static Future<List<LoggedChange>> read(SqlSession session, long after, long upTo, int limit) {
        Sql sql = Sql.of(
                "SELECT seq, type, resource_id, user_id, owner_id, like_count, liked_at, op, reaction, chosen, previous"
                        + " FROM #events WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ?",
                after,
                upTo,
                limit);
        return session.list(sql, LoggedChange::read);
    }

    private static LoggedChange read(Row row) {
        Change.Op op = Change.Op.valueOf(RowValues.text(row, 7).toUpperCase(Locale.ROOT));
        String reaction = RowValues.optionalText(row, 8);
        return new LoggedChange(
                row.getLong(0),
                RowValues.text(row, 1),
                RowValues.text(row, 2),
                RowValues.optionalText(row, 3),
                RowValues.optionalText(row, 4),
                row.getLong(5),
                RowValues.optionalTime(row, 6),
                op == Change.Op.UNLIKE ? Map.of() : Choices.of(reaction, ReactionColumns.choice(row, 9)),
                before(op, reaction, ReactionColumns.choice(row, 10)));
    }

    private static @Nullable Map<String, Integer> before(
            Change.Op op, @Nullable String reaction, @Nullable Map<String, Integer> previous) {
        return switch (op) {
            case UNLIKE -> Choices.of(reaction, previous);
            case REACT -> previous;
            case LIKE, OWNER -> Map.of();
        };
    }

    /** About how much of the heap it takes. */
    int bytes() {
        int characters = id.length() + (user == null ? 0 : user.length()) + (owner == null ? 0 : owner.length());
        return 160 + 2 * characters + 64 * (after.size() + (before == null ? 0 : before.size()));
    }
}
