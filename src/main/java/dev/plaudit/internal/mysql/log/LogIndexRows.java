package dev.plaudit.internal.mysql.log;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/** The log's index: a {@link BlockFilter} for each full block. Whoever writes it holds the lock of {@link LogRows#INDEXED}. */
public final class LogIndexRows {

    /** A search looks at no more filters than this in one slice. */
    static final int BLOCKS_PER_SLICE = 2048;

    private static final int BLOCKS_PER_WRITE = 8;

    /** The changes past one position, up to and including another. */
    record Span(long after, long upTo) {}

    private record IndexedBlock(Span span, BlockFilter filter) {}

    private LogIndexRows() {}

    /** Whether a full block waits to be indexed, or a stale filter to be rebuilt. */
    public static Future<Boolean> isBehind(SqlSession session, LogTail tail) {
        return LogRows.bounds(session)
                .compose(log -> tail.holds(BlockFilter.CHANGES, log.indexed())
                        ? succeededFuture(true)
                        : session.number(Sql.of(
                                        "SELECT (SELECT seq FROM #events WHERE seq > ? ORDER BY seq LIMIT 1 OFFSET ?) IS NOT NULL"
                                                + " OR EXISTS (SELECT 1 FROM #event_index WHERE stale = 1)",
                                        log.indexed(),
                                        BlockFilter.CHANGES - 1))
                                .map(behind -> behind > 0));
    }

    /** Indexes a few more blocks, and rebuilds a few stale filters. Answers whether there may be more. */
    public static Future<Boolean> catchUp(SqlSession session, LogTail tail) {
        return StateRows.lock(session, LogRows.INDEXED, "0")
                .compose(locked -> LogRows.bounds(session))
                .compose(log -> extend(session, tail, log))
                .compose(more -> rebuildStale(session).map(rebuilt -> more || rebuilt == BLOCKS_PER_WRITE));
    }

    /**
     * Empties the filters of those changes of all that they could tell about an erased user. They match everything until
     * they are rebuilt.
     *
     * @param positions in rising order, from one slice of a search
     */
    public static Future<Void> invalidate(SqlSession session, List<Long> positions) {
        if (positions.isEmpty()) {
            return succeededFuture();
        }
        NavigableSet<Long> changed = new TreeSet<>(positions);
        Sql candidates = Sql.of(
                "SELECT after_seq, last_seq FROM #event_index WHERE last_seq >= ? ORDER BY last_seq LIMIT ?",
                changed.first(),
                BLOCKS_PER_SLICE);
        return StateRows.lock(session, LogRows.INDEXED, "0")
                .compose(locked -> session.list(candidates, LogIndexRows::span))
                .compose(spans -> session.runBy(
                        spans.stream()
                                .filter(span -> !changed.subSet(span.after, false, span.upTo, true)
                                        .isEmpty())
                                .map(Span::upTo)
                                .toList(),
                        some -> Sql.of(
                                        "UPDATE #event_index SET bits = ?, stale = 1 WHERE last_seq",
                                        BlockFilter.matchingAll())
                                .in(some)));
    }

    /** Deletes the filters of blocks that have been purged whole. */
    public static Future<Void> purge(SqlSession session, long upTo) {
        return StateRows.lock(session, LogRows.INDEXED, "0")
                .compose(locked -> session.run(Sql.of("DELETE FROM #event_index WHERE last_seq <= ?", upTo)))
                .mapEmpty();
    }

    static Span span(Row row) {
        return new Span(row.getLong(0), row.getLong(1));
    }

    /** Answers whether it stopped short of the log's head. */
    private static Future<Boolean> extend(SqlSession session, LogTail tail, LogRows.Bounds log) {
        // Only the table shows what an erasure has taken out of the folded changes.
        tail.forgetUpTo(log.folded());
        List<LoggedChange> changes = new ArrayList<>();
        AtomicLong reached = new AtomicLong(log.indexed());
        return Futures.repeat(() -> tail.read(session, reached.get(), log.head())
                        .map(read -> {
                            changes.addAll(read.changes());
                            reached.set(read.reached());
                            return read.reached() < log.head()
                                    && changes.size() < BLOCKS_PER_WRITE * BlockFilter.CHANGES;
                        }))
                .compose(read -> saveFullBlocks(session, log.indexed(), changes))
                .map(saved -> reached.get() < log.head());
    }

    private static Future<Void> saveFullBlocks(SqlSession session, long indexed, List<LoggedChange> changes) {
        List<IndexedBlock> blocks = new ArrayList<>();
        long after = indexed;
        for (List<LoggedChange> some : Futures.chunks(changes, BlockFilter.CHANGES)) {
            if (some.size() == BlockFilter.CHANGES) {
                long last = some.get(some.size() - 1).position();
                blocks.add(new IndexedBlock(new Span(after, last), BlockFilter.of(some)));
                after = last;
            }
        }
        return StateRows.set(session, LogRows.INDEXED, after).compose(moved -> save(session, blocks));
    }

    /** Answers with how many. */
    private static Future<Integer> rebuildStale(SqlSession session) {
        Sql stale = Sql.of("SELECT after_seq, last_seq FROM #event_index WHERE stale = 1 LIMIT ?", BLOCKS_PER_WRITE);
        return session.list(stale, LogIndexRows::span)
                .compose(spans -> Futures.sequentially(
                                spans,
                                span -> LoggedChange.read(session, span.after, span.upTo, BlockFilter.CHANGES)
                                        .compose(changes -> save(
                                                session, List.of(new IndexedBlock(span, BlockFilter.of(changes))))))
                        .map(spans.size()));
    }

    private static Future<Void> save(SqlSession session, List<IndexedBlock> blocks) {
        return session.insert(
                "#event_index (last_seq, after_seq, stale, bits)",
                blocks.stream()
                        .map(block -> SqlSession.row(block.span.upTo, block.span.after, 0, block.filter.toBuffer()))
                        .toList(),
                "stale = 0, bits = VALUES(bits)");
    }
}
