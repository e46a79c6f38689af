package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.ResourceEdit;
import dev.plaudit.internal.value.TopWindow;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Top lists: of all time from an index on the counts, and of a window from the hourly counts within it. */
public final class TopRows {
    public record Key(Resource resource, Moment hour) {}

    private TopRows() {}

    public static Future<List<Answers.Ranked>> top(SqlSession session, String type, TopWindow window, int most) {
        Sql sql = window == TopWindow.ALL
                ? Sql.of(
                        "SELECT resource_id, like_count AS likes FROM #resources FORCE INDEX (by_count)"
                                + " WHERE type = ? AND like_count > 0",
                        type)
                : Sql.of(
                        "SELECT resource_id, SUM(like_count) AS likes FROM #hourly_counts"
                                + " WHERE type = ? AND hour_start >= ? GROUP BY resource_id HAVING likes > 0",
                        type,
                        window.start(Moment.now()));
        return session.list(
                sql.add("ORDER BY likes DESC, resource_id LIMIT ?", most),
                row -> new Answers.Ranked(type, RowValues.text(row, 0), row.getLong(1)));
    }

    /** Deletes some of the hours that no window reaches, and answers how many rows went. */
    public static Future<Integer> purge(SqlSession session, String type, int most) {
        Moment forgotten = Moment.now().minus(TopWindow.COUNTED.plusHours(2));
        return session.run(Sql.of(
                "DELETE FROM #hourly_counts WHERE type = ? AND hour_start < ? ORDER BY hour_start, resource_id LIMIT ?",
                type,
                forgotten,
                most));
    }

    static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        long counted = Moment.now().minus(TopWindow.COUNTED).micros();
        Map<Key, Long> gains = new LinkedHashMap<>();
        for (ResourceEdit edit : edits) {
            for (Change change : edit.changes()) {
                Moment likedAt = change.likedAt();
                if (likedAt != null && likedAt.micros() >= counted && change.op() != Change.Op.REACT) {
                    long gain = change.op() == Change.Op.LIKE ? 1 : -1;
                    gains.merge(new Key(edit.resource(), likedAt.startOfHour()), gain, Long::sum);
                }
            }
        }
        return add(session, gains);
    }

    public static Future<Void> add(SqlSession session, Map<Key, Long> gains) {
        List<@Nullable Object[]> rows = new ArrayList<>(gains.size());
        gains.forEach((key, gain) -> {
            if (gain != 0) {
                rows.add(SqlSession.row(key.resource.type(), key.hour, key.resource.id(), gain));
            }
        });
        return session.insert(
                "#hourly_counts (type, hour_start, resource_id, like_count)",
                rows,
                "like_count = like_count + VALUES(like_count)");
    }
}
