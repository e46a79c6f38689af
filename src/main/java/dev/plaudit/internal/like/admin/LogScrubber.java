package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.report.FoldBarrier;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogIndexRows;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.log.LogSearch;
import dev.plaudit.internal.mysql.ranking.OwnerErasure;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Takes a user's id out of the log and out of what is derived from it. A bookmark lets the next call go on. */
final class LogScrubber {

    private static final Duration STEP_TIME = Duration.ofSeconds(1);
    /** On a busy service a fold can take seconds, and a step that gave up sooner would never get past it. */
    private static final Duration FOLD_TIMEOUT = Duration.ofSeconds(6);

    private static final int CHANGES_PER_SLICE = 2000;

    private final Database database;
    private final FoldBarrier fold;
    private final String user;
    private final String bookmark;
    private final Function<Set<Resource>, Future<?>> forget;

    /** @param forget clears the user from those resources' cache entries, which only the log leads to, and from their own */
    LogScrubber(Database database, FoldBarrier fold, String user, Function<Set<Resource>, Future<?>> forget) {
        this.database = database;
        this.fold = fold;
        this.user = user;
        this.bookmark = "erase." + Digests.alias(user);
        this.forget = forget;
    }

    /** Works for a moment, and answers whether it has reached that position. */
    Future<Boolean> scrubUpTo(long head) {
        return fold.caughtUp(Deadline.after(FOLD_TIMEOUT))
                .compose(folded -> folded
                        ? database.read(session -> StateRows.get(session, bookmark))
                                .compose(stored ->
                                        scrub(stored.map(Long::parseLong).orElse(0L), head, Deadline.after(STEP_TIME)))
                        : succeededFuture(false));
    }

    private Future<Boolean> scrub(long after, long head, Deadline deadline) {
        if (after >= head) {
            return forget.apply(Set.of())
                    .compose(forgotten -> database.write(this::finish))
                    .map(true);
        }
        return database.snapshot(session -> LogRows.bounds(session)
                        .compose(log -> LogSearch.naming(user)
                                .slice(
                                        session,
                                        after,
                                        new LogRows.Bounds(log.purged(), log.folded(), log.indexed(), head),
                                        CHANGES_PER_SLICE)))
                .compose(slice -> forget.apply(slice.entries().stream()
                                .map(entry -> new Resource(
                                        entry.change().type(), entry.change().id()))
                                .collect(Collectors.toSet()))
                        .compose(forgotten -> database.write(session -> save(session, slice)))
                        .compose(saved -> deadline.hasPassed() && slice.next() < head
                                ? succeededFuture(false)
                                : scrub(slice.next(), head, deadline)));
    }

    private Future<Void> save(SqlSession session, LogSearch.Slice slice) {
        List<Long> positions =
                slice.entries().stream().map(LogRows.Entry::position).toList();
        return LogIndexRows.invalidate(session, positions)
                .compose(invalidated -> LogRows.scrub(session, positions, user))
                .compose(scrubbed -> StateRows.lock(session, bookmark, "0"))
                .compose(held -> StateRows.set(session, bookmark, slice.next()));
    }

    private Future<Void> finish(SqlSession session) {
        return OwnerErasure.forget(session, user)
                .compose(deleted -> TotalRows.deleteZeros(session, user))
                .compose(deleted -> StateRows.delete(session, bookmark));
    }
}
