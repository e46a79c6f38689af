package dev.plaudit.internal.mysql.ranking;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.FoldLock;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import java.util.List;

/** Takes an erased owner's id out of what is derived from the log, once the fold has passed the loss of their resources. */
public final class OwnerErasure {
    private OwnerErasure() {}

    /** Their counts add up to nothing by then, unless they have come to own something anew. For a transaction that reads what is committed. */
    public static Future<Void> forget(SqlSession session, String owner) {
        return FoldLock.take(session)
                .compose(locked -> RankingRows.typesOwnedBy(session, owner))
                .compose(owned -> FoldedType.names(session)
                        .map(all -> all.stream()
                                .filter(type -> !owned.contains(type))
                                .toList()))
                .compose(types -> CountRows.deleteOwner(session, types, owner)
                        .compose(deleted -> Futures.sequentially(types, type -> rescanLists(session, type, owner))));
    }

    /** They are no leader any more, but a list also names the best of those that it has no room for. */
    private static Future<?> rescanLists(SqlSession session, String type, String owner) {
        return TopListRows.load(session, type).compose(lists -> {
            List<TopList> naming = lists.all().stream()
                    .filter(list -> list.key().ofOwners() && list.mentions(owner))
                    .toList();
            naming.forEach(TopList::rescan);
            return naming.isEmpty()
                    ? succeededFuture()
                    : lists.save().compose(saved -> FoldedType.makeDue(session, type));
        });
    }
}
