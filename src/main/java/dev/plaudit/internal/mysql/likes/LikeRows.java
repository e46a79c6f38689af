package dev.plaudit.internal.mysql.likes;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Change;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who likes what. Pages hold one item more than their limit, if there is one. */
public final class LikeRows {
    private static final String SELECT = "SELECT type, resource_id, user_id, reaction, liked_at, chosen FROM #likes";

    private static final List<String> BY_TIME = List.of("l.liked_at", "l.user_id");
    private static final List<String> BY_USER = List.of("liked_at", "resource_id", "type");

    private LikeRows() {}

    /** Those of the likes that exist. */
    public static Future<Map<LikeKey, Stance>> find(SqlSession session, List<LikeKey> keys) {
        return LikeKey.find(session, SELECT, keys, row -> LikeRow.liker(row, 2).stance());
    }

    /** For resources that are known to be small. */
    public static Future<List<LikeRow>> allOf(SqlSession session, List<Resource> resources) {
        return session.listBy(
                resources,
                some -> Sql.of(SELECT + " FORCE INDEX (PRIMARY) WHERE").anyOf(some),
                LikeRow::read);
    }

    /** Newest first, from just after the given time. */
    public static Future<List<Liker>> newest(SqlSession session, Resource resource, @Nullable Moment after, int most) {
        Sql sql = Sql.of(
                        SELECT + " l FORCE INDEX (by_time) WHERE type = ? AND resource_id = ?",
                        resource.type(),
                        resource.id())
                .addIfSet("AND liked_at > ?", after)
                .orderBy(Paging.Order.NEWEST, BY_TIME);
        return session.list(sql.add("LIMIT ?", most), row -> LikeRow.liker(row, 2));
    }

    /** How many of a resource's likes are later than that time, up to a limit. */
    public static Future<Long> countAfter(SqlSession session, Resource resource, Moment time, int limit) {
        return session.number(Sql.of(
                "SELECT COUNT(*) FROM (SELECT 1 FROM #likes FORCE INDEX (by_time) WHERE type = ? AND resource_id = ?"
                        + " AND liked_at > ? LIMIT ?) later",
                resource.type(),
                resource.id(),
                time,
                limit));
    }

    /** With their profiles. */
    public static Future<List<Liker>> likers(SqlSession session, Resource resource, Paging paging) {
        return likers(session, "#likes l FORCE INDEX (by_time)", "l", resource, paging);
    }

    /**
     * @param tables among them the likes, as {@code l}
     * @param ordered the one whose index gives the order
     */
    static Future<List<Liker>> likers(
            SqlSession session, String tables, String ordered, Resource resource, Paging paging) {
        List<String> byTime = List.of(ordered + ".liked_at", ordered + ".user_id");
        Sql sql = Sql.of(
                "SELECT l.user_id, l.reaction, l.liked_at, l.chosen, p.profile FROM " + tables
                        + " LEFT JOIN #profiles p ON p.user_id = l.user_id"
                        + " WHERE " + ordered + ".type = ? AND " + ordered + ".resource_id = ?",
                resource.type(),
                resource.id());
        if (paging.after() != null) {
            sql.past(paging.order(), byTime, paging.after().at(), paging.after().id());
        }
        return session.list(
                page(sql, paging, byTime), row -> LikeRow.liker(row, 0).with(Profile.decode(row.getString(4))));
    }

    /** In the order of their ids, from just after the given one. */
    public static Future<List<String>> users(SqlSession session, Resource resource, String after, int most) {
        return session.list(
                Sql.of(
                        "SELECT user_id FROM #likes FORCE INDEX (PRIMARY) WHERE type = ? AND resource_id = ?"
                                + " AND user_id > ? ORDER BY user_id LIMIT ?",
                        resource.type(),
                        resource.id(),
                        after,
                        most),
                row -> RowValues.text(row, 0));
    }

    /** The same with their likes. */
    public static Future<List<Liker>> likersById(SqlSession session, Resource resource, String after, int most) {
        return session.list(
                Sql.of(
                        SELECT
                                + " FORCE INDEX (PRIMARY) WHERE type = ? AND resource_id = ? AND user_id > ? ORDER BY user_id LIMIT ?",
                        resource.type(),
                        resource.id(),
                        after,
                        most),
                row -> LikeRow.liker(row, 2));
    }

    public static Future<List<String>> holders(SqlSession session, Resource resource, String reaction, int most) {
        return LikeKey.holders(session, "#likes", resource, reaction, most);
    }

    /** @param types null for all */
    public static Future<List<Liked>> history(
            SqlSession session, String user, @Nullable List<String> types, Paging paging) {
        if (types != null && types.isEmpty()) {
            return succeededFuture(List.of());
        }
        Sql sql = Sql.of(SELECT + " FORCE INDEX (by_user) WHERE user_id = ?", user);
        if (types != null) {
            sql.add("AND type").in(types);
        }
        Position after = paging.after();
        if (after != null) {
            sql.past(paging.order(), BY_USER, after.at(), after.id(), after.type());
        }
        return session.list(
                page(sql, paging, BY_USER),
                row -> new Liked(
                        RowValues.text(row, 0),
                        RowValues.text(row, 1),
                        RowValues.text(row, 3),
                        RowValues.time(row, 4),
                        ReactionColumns.choice(row, 5)));
    }

    /** The oldest of the resources that a user likes. */
    public static Future<List<Resource>> resourcesOf(SqlSession session, String user, int most) {
        return session.list(
                Sql.of(
                        "SELECT type, resource_id FROM #likes FORCE INDEX (by_user) WHERE user_id = ? ORDER BY liked_at LIMIT ?",
                        user,
                        most),
                row -> RowValues.resource(row, 0));
    }

    /** Writes only the last state of each like. */
    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        Map<LikeKey, Change> last = lastChanges(edits);
        List<LikeKey> gone = new ArrayList<>();
        List<@Nullable Object[]> standing = new ArrayList<>(last.size());
        last.forEach((key, change) -> {
            if (change.op() == Change.Op.UNLIKE) {
                gone.add(key);
            } else {
                standing.add(SqlSession.row(
                        change.type(),
                        change.id(),
                        key.user(),
                        change.reaction(),
                        change.likedAt(),
                        ReactionColumns.encode(change.chosen())));
            }
        });
        return LikeKey.delete(session, "#likes", gone)
                .compose(deleted -> session.insert(
                        "#likes (type, resource_id, user_id, reaction, liked_at, chosen)",
                        standing,
                        "reaction = VALUES(reaction), liked_at = VALUES(liked_at), chosen = VALUES(chosen)"));
    }

    static Map<LikeKey, Change> lastChanges(List<ResourceEdit> edits) {
        Map<LikeKey, Change> last = new LinkedHashMap<>();
        for (ResourceEdit edit : edits) {
            for (Change change : edit.changes()) {
                if (change.user() != null) {
                    last.put(new LikeKey(edit.resource(), change.user()), change);
                }
            }
        }
        return last;
    }

    private static Sql page(Sql sql, Paging paging, List<String> columns) {
        return sql.orderBy(paging.order(), columns).add("LIMIT ? OFFSET ?", paging.limit() + 1, paging.offset());
    }
}
