package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.ResourceEdit;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a stretch of the journals to every table that it bears on. */
public final class TableWriter {
    private TableWriter() {}

    /** @param edits in their journals' order, of partitions whose checkpoints the session has locked */
    public static Future<Void> apply(SqlSession session, List<ResourceEdit> edits) {
        // The sort is stable. Rows that arrive near their neighbours find their pages at hand.
        Map<Boolean, List<ResourceEdit>> byKind = edits.stream()
                .sorted(Comparator.comparing(
                                (ResourceEdit edit) -> edit.resource().type())
                        .thenComparing(edit -> edit.resource().id()))
                .collect(Collectors.partitioningBy(edit -> edit.resource().isProfile()));
        List<ResourceEdit> ofLikes = byKind.getOrDefault(false, List.of());
        return LikeRows.save(session, ofLikes)
                .compose(done -> ResourceRows.save(session, ofLikes))
                .compose(done -> TotalRows.save(session, ofLikes))
                .compose(done -> ResourceRows.saveProfiles(session, byKind.getOrDefault(true, List.of())))
                .compose(done -> LogWriter.append(session, ofLikes));
    }
}
