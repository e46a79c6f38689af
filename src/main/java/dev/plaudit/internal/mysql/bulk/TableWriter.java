package dev.plaudit.internal.mysql.bulk;

import dev.plaudit.internal.mysql.ProfileRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.HiddenLikeRows;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.PublicLikeRows;
import dev.plaudit.internal.mysql.likes.StampRows;
import dev.plaudit.internal.mysql.likes.TransferRows;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.mysql.log.LogWriter;
import dev.plaudit.internal.value.write.Edits;
import dev.plaudit.internal.value.write.ResourceEdit;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;

/** Writes a stretch of the journals to every table that it bears on. */
public final class TableWriter {
    private TableWriter() {}

    /** @param edits of partitions whose checkpoints the session has locked */
    public static Future<LogTail.Appended> apply(SqlSession session, Edits edits) {
        // The sort is stable. Rows that arrive near their neighbours find their pages at hand.
        List<ResourceEdit> ofLikes = edits.resources().stream()
                .sorted(Comparator.comparing(
                                (ResourceEdit edit) -> edit.resource().type())
                        .thenComparing(edit -> edit.resource().id()))
                .toList();
        return LikeRows.save(session, ofLikes)
                .compose(done -> PublicLikeRows.save(session, ofLikes))
                .compose(done -> ResourceRows.save(session, ofLikes))
                .compose(done -> TotalRows.save(session, ofLikes))
                .compose(done -> ProfileRows.save(session, edits.profiles()))
                .compose(done -> StampRows.save(session, ofLikes))
                .compose(done -> HiddenLikeRows.save(session, ofLikes))
                .compose(done -> TransferRows.save(session, ofLikes))
                .compose(done -> LogWriter.append(session, ofLikes));
    }
}
