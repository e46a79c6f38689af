package dev.plaudit.internal.mysql.likes;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Liked;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code likes} by user. */
public final class UserLikeRows {

    private UserLikeRows() {}

    /**
     * Counts the user's entries in the index, so its time grows with their likes.
     *
     * @param types null for all
     */
    public static Future<Long> given(SqlSession session, String user, @Nullable List<String> types) {
        return types != null && types.isEmpty()
                ? succeededFuture(0L)
                : session.number(where(Sql.of("SELECT COUNT(*)"), user, types));
    }

    /** A page of the likes that hold a reaction. It may be short while more follows. */
    public static Future<Page<Liked>> holding(
            SqlSession session,
            String user,
            @Nullable List<String> types,
            String reaction,
            Paging paging,
            boolean fresh) {
        return LikeRows.history(session, user, types, paging.scan())
                .map(scanned -> paging.cutFiltered(
                        scanned,
                        like -> Choices.of(like.reaction(), like.chosen()).containsKey(reaction),
                        Liked::position,
                        fresh));
    }

    private static Sql where(Sql sql, String user, @Nullable List<String> types) {
        sql.add("FROM #likes FORCE INDEX (by_user) WHERE user_id = ?", user);
        return types == null ? sql : sql.add("AND type").in(types);
    }
}
