package dev.plaudit.mysql;

import dev.plaudit.model.Edit;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a stretch of the journals to every table that it bears on. */
public final class Tables {
    private Tables() {}

    /** @param edits in their journals' order, of partitions whose checkpoints the session has locked */
    public static Future<Void> apply(Session session, List<Edit> edits) {
        // The sort is stable. Rows that arrive near their neighbours find their pages at hand.
        Map<Boolean, List<Edit>> byKind = edits.stream()
                .sorted(Comparator.comparing((Edit edit) -> edit.resource().type())
                        .thenComparing(edit -> edit.resource().id()))
                .collect(Collectors.partitioningBy(edit -> edit.resource().isProfile()));
        List<Edit> ofLikes = byKind.getOrDefault(false, List.of());
        return LikeRows.save(session, ofLikes)
                .compose(done -> ResourceRows.save(session, ofLikes))
                .compose(done -> TotalRows.save(session, ofLikes))
                .compose(done -> TopRows.save(session, ofLikes))
                .compose(done -> ResourceRows.saveProfiles(session, byKind.getOrDefault(true, List.of())))
                .compose(done -> LogRows.append(session, ofLikes));
    }
}
