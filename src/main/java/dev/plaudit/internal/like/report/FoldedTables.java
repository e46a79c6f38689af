package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the readers of the fold's tables share. */
public record FoldedTables(
        Database database, FlushBarrier flush, FoldBarrier fold, List<Integer> partitions, TypeCatalog types) {
    /** For lists that are fresh unless the caller says otherwise. */
    static final Duration SHORT_WAIT = Duration.ofSeconds(2);

    /** For those that trail unless the caller asks. */
    static final Duration LONG_WAIT = Duration.ofSeconds(4);

    /** Waits for the flush and then for the fold. Answers whether they hold every change acknowledged so far; false if that was not wanted. */
    Future<Boolean> fresh(boolean wanted, Deadline deadline) {
        return flush.fresh(partitions, wanted)
                .compose(flushed -> flushed ? fold.caughtUp(deadline) : succeededFuture(false));
    }

    /** By this node's settings. */
    Scoring scoring(String type) {
        return Scoring.of(types.of(type));
    }

    /** The cache shows no version below its partition's epoch, and a version must not go back from one answer to the next. */
    Future<Map<Resource, Tally>> tallies(SqlSession session, List<Resource> resources) {
        return CheckpointRows.all(session)
                .compose(checkpoints -> ResourceRows.tallies(session, resources).map(stored -> {
                    Map<Resource, Tally> shown = new HashMap<>();
                    stored.forEach((resource, tally) -> {
                        long epoch = checkpoints
                                .get(resource.partition(partitions.size()))
                                .epoch();
                        shown.put(resource, tally.atVersion(Math.max(tally.version(), epoch)));
                    });
                    return shown;
                }));
    }
}
