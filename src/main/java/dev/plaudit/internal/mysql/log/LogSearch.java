package dev.plaudit.internal.mysql.log;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogIndexRows.Span;
import dev.plaudit.internal.value.query.LogFilter;
import dev.plaudit.internal.value.query.Paging;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Searches the log one slice at a time. A slice reads at most some 32,000 changes: the blocks that the index points to,
 * or else a stretch that is not indexed yet. A cursor stands between two changes, just past the one at that position.
 */
public final class LogSearch {

    private static final int BLOCKS_READ = 32;

    /** @param next the cursor from which to go on */
    public record Slice(List<LogRows.Entry> entries, long next) {}

    /** Where a slice looks for matches, and the cursor past all of that. */
    private record Candidates(List<Span> spans, long next) {}

    private record Tested(Span span, boolean mayMatch) {}

    private interface ValueTest {
        Sql add(Sql sql, String column, String value);
    }

    /** For each column, the values of which it is to hold one. */
    private final Map<String, List<String>> wanted;

    private final String operator;
    private final boolean backwards;

    private LogSearch(Map<String, List<String>> wanted, String operator, Paging.Order order) {
        this.wanted = wanted;
        this.operator = operator;
        this.backwards = order == Paging.Order.NEWEST;
    }

    public static LogSearch of(LogFilter filter, Paging.Order order) {
        Map<String, List<String>> wanted = new TreeMap<>();
        Optional.ofNullable(filter.types()).ifPresent(types -> wanted.put("type", types));
        Optional.ofNullable(filter.id()).ifPresent(id -> wanted.put("resource_id", List.of(id)));
        Optional.ofNullable(filter.user()).ifPresent(user -> wanted.put("user_id", List.of(user)));
        Optional.ofNullable(filter.owner()).ifPresent(owner -> wanted.put("owner_id", List.of(owner)));
        return new LogSearch(wanted, "AND", order);
    }

    /** The changes that name someone as user or as owner, oldest first. */
    public static LogSearch naming(String user) {
        return new LogSearch(Map.of("user_id", List.of(user), "owner_id", List.of(user)), "OR", Paging.Order.OLDEST);
    }

    /** Whether any of the log lies beyond the cursor, in this search's direction. */
    public boolean goesOn(long cursor, LogRows.Bounds log) {
        return backwards ? cursor > log.purged() : cursor < log.head();
    }

    /** @param cursor one from which the log {@link #goesOn} */
    public Future<Slice> slice(SqlSession session, long cursor, LogRows.Bounds log, int limit) {
        return candidates(session, cursor, log)
                .compose(candidates -> candidates.spans.isEmpty()
                        ? succeededFuture(new Slice(List.of(), candidates.next))
                        : LogRows.read(
                                        session,
                                        sql -> where(sql, candidates.spans).add("LIMIT ?", limit))
                                .map(entries -> new Slice(
                                        entries,
                                        entries.size() < limit
                                                ? candidates.next
                                                : past(entries.get(limit - 1).position()))));
    }

    private Future<Candidates> candidates(SqlSession session, long cursor, LogRows.Bounds log) {
        Span rest = backwards ? new Span(log.purged(), cursor) : new Span(cursor, log.head());
        if (wanted.isEmpty()) {
            return succeededFuture(new Candidates(List.of(rest), end(rest)));
        }
        boolean isIndexed = backwards ? cursor <= log.indexed() : cursor < log.indexed();
        return isIndexed
                ? indexed(session, new Span(rest.after(), Math.min(rest.upTo(), log.indexed())))
                : unindexed(session, new Span(Math.max(rest.after(), log.indexed()), rest.upTo()));
    }

    private Future<Candidates> indexed(SqlSession session, Span rest) {
        // Blocks are found by their ends, so the one that holds the span's last position may end beyond it.
        Sql sql = test(Sql.of("SELECT after_seq, last_seq,"), BlockFilter::mayContain)
                .add("FROM #event_index FORCE INDEX (PRIMARY) WHERE last_seq > ?", rest.after())
                .add("AND last_seq <= (SELECT MIN(last_seq) FROM #event_index WHERE last_seq >= ?)", rest.upTo())
                .add("ORDER BY last_seq" + direction() + " LIMIT ?", LogIndexRows.BLOCKS_PER_SLICE);
        return session.list(sql, row -> new Tested(overlap(LogIndexRows.span(row), rest), row.getLong(2) != 0))
                .map(blocks -> {
                    List<Span> spans = new ArrayList<>();
                    long next = end(rest);
                    for (int b = 0; b < blocks.size() && spans.size() < BLOCKS_READ; b++) {
                        Tested block = blocks.get(b);
                        next = end(block.span);
                        if (block.mayMatch) {
                            spans.add(block.span);
                        }
                    }
                    return new Candidates(spans, next);
                });
    }

    private Future<Candidates> unindexed(SqlSession session, Span rest) {
        Sql last = Sql.of(
                "SELECT seq FROM #events WHERE seq > ? AND seq <= ? ORDER BY seq" + direction() + " LIMIT 1 OFFSET ?",
                rest.after(),
                rest.upTo(),
                BLOCKS_READ * BlockFilter.CHANGES - 1);
        return session.first(last, row -> past(row.getLong(0))).map(found -> {
            long next = found.orElse(end(rest));
            return new Candidates(
                    List.of(backwards ? new Span(next, rest.upTo()) : new Span(rest.after(), next)), next);
        });
    }

    private Sql where(Sql sql, List<Span> spans) {
        sql.add("WHERE (")
                .repeat("(seq > ? AND seq <= ?)", " OR", spans, span -> List.of(span.after(), span.upTo()))
                .add(")");
        if (!wanted.isEmpty()) {
            test(sql.add("AND"), (more, column, value) -> more.add(column + " = ?", value));
        }
        return sql.add("ORDER BY seq" + direction());
    }

    private Sql test(Sql sql, ValueTest test) {
        String before = "((";
        for (Map.Entry<String, List<String>> column : wanted.entrySet()) {
            for (String value : column.getValue()) {
                test.add(sql.add(before), column.getKey(), value);
                before = "OR";
            }
            before = ") " + operator + " (";
        }
        return sql.add("))");
    }

    private static Span overlap(Span one, Span other) {
        return new Span(Math.max(one.after(), other.after()), Math.min(one.upTo(), other.upTo()));
    }

    private long past(long position) {
        return backwards ? position - 1 : position;
    }

    private long end(Span span) {
        return backwards ? span.after() : span.upTo();
    }

    private String direction() {
        return backwards ? " DESC" : "";
    }
}
