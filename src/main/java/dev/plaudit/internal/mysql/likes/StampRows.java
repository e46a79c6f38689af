package dev.plaudit.internal.mysql.likes;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When each user last acted on a resource of a type with {@code lateWrites}, as the stamp that {@code rules.Stamps} describes. */
public final class StampRows {
    private static final String SELECT = "SELECT type, resource_id, user_id, stamp FROM #write_stamps";

    private record WrittenStamp(long stamp, Moment written) {}

    private StampRows() {}

    public static Future<Map<LikeKey, Long>> find(SqlSession session, List<LikeKey> keys) {
        return LikeKey.find(session, SELECT, keys, row -> row.getLong(3));
    }

    public static Future<Map<LikeKey, Long>> ofUser(SqlSession session, String user, int most) {
        return session.list(Sql.of(SELECT + " WHERE user_id = ? LIMIT ?", user, most), StampRows::read)
                .map(Maps::of);
    }

    public static Future<Map<LikeKey, Long>> ofResource(SqlSession session, Resource resource, int most) {
        return session.list(
                        Sql.of(
                                SELECT + " WHERE type = ? AND resource_id = ? LIMIT ?",
                                resource.type(),
                                resource.id(),
                                most),
                        StampRows::read)
                .map(Maps::of);
    }

    /** Deletes some of a type's rows that were last written before the cutoff, and answers with how many. */
    public static Future<Integer> purge(SqlSession session, String type, Moment cutoff, int most) {
        return session.run(Sql.of(
                "DELETE FROM #write_stamps WHERE type = ? AND written_at < ? ORDER BY written_at LIMIT ?",
                type,
                cutoff,
                most));
    }

    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        List<LikeKey> forgotten = new ArrayList<>();
        Map<LikeKey, WrittenStamp> newest = new LinkedHashMap<>();
        for (ResourceEdit edit : edits) {
            for (Effect.UserEffect effect : edit.unlogged()) {
                LikeKey key = new LikeKey(edit.resource(), effect.user());
                if (effect instanceof Effect.StampRemoval) {
                    forgotten.add(key);
                    newest.remove(key);
                } else if (effect instanceof Effect.StampRaise raise) {
                    newest.merge(
                            key,
                            new WrittenStamp(
                                    raise.stamp(), new Moment(edit.after().version())),
                            (old, next) -> new WrittenStamp(Math.max(old.stamp, next.stamp), next.written));
                }
            }
        }
        List<@Nullable Object[]> rows = new ArrayList<>(newest.size());
        newest.forEach((key, stamp) -> rows.add(
                SqlSession.row(key.resource().type(), key.resource().id(), key.user(), stamp.stamp, stamp.written)));
        return LikeKey.delete(session, "#write_stamps", forgotten)
                .compose(deleted -> session.insert(
                        "#write_stamps (type, resource_id, user_id, stamp, written_at)",
                        rows,
                        "stamp = GREATEST(stamp, VALUES(stamp)), written_at = VALUES(written_at)"));
    }

    private static Map.Entry<LikeKey, Long> read(Row row) {
        return Map.entry(LikeKey.read(row), row.getLong(3));
    }
}
