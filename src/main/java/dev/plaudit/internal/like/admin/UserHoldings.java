package dev.plaudit.internal.like.admin;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.HiddenLikeRows;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRow;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.StampRows;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What MySQL holds of a user, as far as one step goes.
 *
 * @param stamped the resources on which it records when they last acted
 */
record UserHoldings(List<Resource> liked, List<Resource> owned, List<LikeRow> hidden, List<Resource> stamped) {
    static Future<UserHoldings> read(SqlSession session, String user) {
        int most = AdminWork.ROWS_PER_STEP;
        return LikeRows.resourcesOf(session, user, most)
                .compose(liked -> ResourceRows.ownedBy(session, user, most)
                        .compose(owned -> HiddenLikeRows.ofUser(session, user, most)
                                .compose(hidden -> StampRows.ofUser(session, user, most)
                                        .map(stamps -> new UserHoldings(
                                                liked,
                                                owned,
                                                hidden,
                                                stamps.stream()
                                                        .map(LikeKey::resource)
                                                        .toList())))));
    }

    /** The resources that have a hidden like or a stamp of theirs. The log need not mention those. */
    Set<Resource> withUnloggedRows() {
        return Stream.concat(hidden.stream().map(LikeRow::resource), stamped.stream())
                .collect(Collectors.toSet());
    }

    boolean isAll() {
        return Stream.of(liked, owned, hidden, stamped).allMatch(rows -> rows.size() < AdminWork.ROWS_PER_STEP);
    }
}
