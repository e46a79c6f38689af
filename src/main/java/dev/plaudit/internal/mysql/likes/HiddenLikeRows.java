package dev.plaudit.internal.mysql.likes;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The likes that a block has taken out of every count and list. */
public final class HiddenLikeRows {
    private static final String SELECT =
            "SELECT type, resource_id, user_id, reaction, liked_at, chosen FROM #hidden_likes";

    private HiddenLikeRows() {}

    public static Future<List<LikeRow>> ofUser(SqlSession session, String user, int most) {
        return session.list(Sql.of(SELECT + " WHERE user_id = ? LIMIT ?", user, most), LikeRow::read);
    }

    public static Future<List<LikeRow>> ofResource(SqlSession session, Resource resource, int most) {
        return session.list(
                Sql.of(SELECT + " WHERE type = ? AND resource_id = ? LIMIT ?", resource.type(), resource.id(), most),
                LikeRow::read);
    }

    public static Future<List<String>> holders(SqlSession session, Resource resource, String reaction, int most) {
        return LikeKey.holders(session, "#hidden_likes", resource, reaction, most);
    }

    /** A hidden like that is there already stays as it is. */
    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        List<LikeKey> reduced = new ArrayList<>();
        for (ResourceEdit edit : edits) {
            for (Effect effect : edit.unlogged()) {
                if (effect instanceof Effect.HiddenRemoval hidden && hidden.reaction() != null) {
                    reduced.add(new LikeKey(edit.resource(), hidden.user()));
                }
            }
        }
        return LikeKey.find(
                        session, SELECT, reduced, row -> LikeRow.liker(row, 2).stance())
                .compose(stored -> save(session, edits, stored));
    }

    /** @param stored the rows that lose a reaction, and so are written anew */
    private static Future<Void> save(SqlSession session, List<ResourceEdit> edits, Map<LikeKey, Stance> stored) {
        List<LikeKey> dropped = new ArrayList<>(stored.keySet());
        Map<LikeKey, Stance> saved = new LinkedHashMap<>(stored);
        for (ResourceEdit edit : edits) {
            for (Effect.UserEffect effect : edit.unlogged()) {
                LikeKey key = new LikeKey(edit.resource(), effect.user());
                if (effect instanceof Effect.HiddenSave save) {
                    saved.putIfAbsent(key, save.like());
                } else if (effect instanceof Effect.HiddenRemoval removal) {
                    String reaction = removal.reaction();
                    saved.computeIfPresent(key, (same, like) -> reaction == null ? null : without(like, reaction));
                    if (reaction == null) {
                        dropped.add(key);
                    }
                }
            }
        }
        List<@Nullable Object[]> rows = new ArrayList<>(saved.size());
        saved.forEach((key, like) -> rows.add(SqlSession.row(
                key.resource().type(),
                key.resource().id(),
                key.user(),
                like.reaction(),
                like.likedAt(),
                ReactionColumns.encode(like.chosen()))));
        return LikeKey.delete(session, "#hidden_likes", dropped)
                .compose(deleted -> session.insert(
                        "#hidden_likes (type, resource_id, user_id, reaction, liked_at, chosen)",
                        rows,
                        "reaction = reaction"));
    }

    /** Null if it has no other reaction. */
    private static @Nullable Stance without(Stance like, String reaction) {
        Map<String, Integer> rest = new LinkedHashMap<>(Choices.of(like));
        rest.remove(reaction);
        return rest.isEmpty() ? null : Choices.stance(rest, requireNonNull(like.likedAt()));
    }
}
