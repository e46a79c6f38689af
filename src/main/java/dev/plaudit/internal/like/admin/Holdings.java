package dev.plaudit.internal.like.admin;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.HiddenLikeRows;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRow;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.StampRows;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a snapshot of MySQL shows of one user or one resource, as far as one step goes.
 *
 * @param each one for each resource and user that has a like, a hidden like or a stamp
 * @param isAll whether there are no more
 */
record Holdings(List<AdminWrite.Holding> each, boolean isAll) {
    static Future<Holdings> ofUser(SqlSession session, String user) {
        int most = AdminWork.ROWS_PER_STEP;
        return LikeRows.resourcesOf(session, user, most)
                .compose(liked -> HiddenLikeRows.ofUser(session, user, most)
                        .compose(hidden -> StampRows.ofUser(session, user, most)
                                .compose(stamps -> join(
                                        session,
                                        liked.stream()
                                                .map(resource -> new LikeKey(resource, user))
                                                .toList(),
                                        hidden,
                                        stamps,
                                        most))));
    }

    static Future<Holdings> hiddenOfUser(SqlSession session, String user) {
        int most = AdminWork.ROWS_PER_STEP;
        return HiddenLikeRows.ofUser(session, user, most)
                .compose(hidden -> join(session, List.of(), hidden, Map.of(), most));
    }

    static Future<Holdings> ofResource(SqlSession session, Resource resource) {
        int most = AdminWork.LIKERS_PER_STEP;
        return LikeRows.users(session, resource, "", most)
                .compose(likers -> HiddenLikeRows.ofResource(session, resource, most)
                        .compose(hidden -> StampRows.ofResource(session, resource, most)
                                .compose(stamps -> join(
                                        session,
                                        likers.stream()
                                                .map(user -> new LikeKey(resource, user))
                                                .toList(),
                                        hidden,
                                        stamps,
                                        most))));
    }

    /** The ops that take it all away for good. */
    List<Write.OnResource> erasure() {
        return each.stream()
                .<Write.OnResource>map(held -> held.hidden() == null && held.stamp() == 0
                        ? new Write.Unlike(held.resource(), held.user())
                        : new AdminWrite.EraseLike(held.resource(), held.user()))
                .toList();
    }

    private static Future<Holdings> join(
            SqlSession session, List<LikeKey> liked, List<LikeRow> hiddenRows, Map<LikeKey, Long> stamps, int most) {
        Map<LikeKey, Stance> hidden = new HashMap<>();
        hiddenRows.forEach(row -> hidden.put(
                new LikeKey(row.resource(), row.liker().user()), row.liker().stance()));
        List<LikeKey> keys = Stream.of(liked, hidden.keySet(), stamps.keySet())
                .flatMap(Collection::stream)
                .distinct()
                .toList();
        return ResourceRows.tallies(
                        session, keys.stream().map(LikeKey::resource).distinct().toList())
                .map(tallies -> new Holdings(
                        keys.stream()
                                .map(key -> new AdminWrite.Holding(
                                        key.resource(),
                                        key.user(),
                                        hidden.get(key),
                                        stamps.getOrDefault(key, 0L),
                                        tallies.getOrDefault(key.resource(), Tally.NONE)
                                                .version()))
                                .toList(),
                        liked.size() < most && hidden.size() < most && stamps.size() < most));
    }
}
