package dev.plaudit.internal.mysql.audit;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.PublicIndex;
import dev.plaudit.internal.mysql.likes.PublicLikeRows;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import java.util.List;

/** Compares each whole {@link PublicIndex} with the likes. One that differs is filled again when it is next needed. */
final class PublicIndexAudit {
    private PublicIndexAudit() {}

    static Future<Void> run(SqlSession session, String type, Ids ids, List<Finding> findings) {
        return PublicIndex.within(session, type, ids)
                .compose(indexes -> Futures.sequentially(
                        indexes.stream().filter(PublicIndex::isWhole).toList(),
                        index -> PublicLikeRows.agreeWithLikes(session, index).onSuccess(agree -> {
                            if (!agree) {
                                findings.add(finding(index));
                            }
                        })));
    }

    private static Finding finding(PublicIndex index) {
        return new Finding(
                "public likes",
                index.resource().name(),
                "the likes that end users may see",
                "others",
                PublicIndex.unfilled(index.resource(), index.leftOut())::save,
                index.resource());
    }
}
