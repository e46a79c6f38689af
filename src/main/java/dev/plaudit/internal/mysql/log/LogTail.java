package dev.plaudit.internal.mysql.log;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Reads the log onwards from a position. What this node has just committed comes from memory, so the table is read only for
 * other nodes' changes and to catch up. Confined to one context.
 */
public final class LogTail {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 12;
    private static final int CHANGES_PER_READ = 4096;

    /** To stop a read of the table short of fewer changes in memory would cost more than it saves. */
    private static final int WORTH_A_STATEMENT = 256;

    /**
     * What one transaction has added to the log.
     *
     * @param after the log's head before it
     * @param lastVersion that of its last change
     */
    public record Appended(long after, List<LoggedChange> changes, long lastVersion) {
        static final Appended NOTHING = new Appended(0, List.of(), 0);

        long first() {
            return changes.get(0).position();
        }

        long last() {
            return changes.get(changes.size() - 1).position();
        }

        long bytes() {
            return changes.stream().mapToLong(LoggedChange::bytes).sum();
        }
    }

    /** @param reached where the next read goes on */
    public record TailRead(List<LoggedChange> changes, long reached) {}

    private final NavigableMap<Long, Appended> kept = new TreeMap<>();
    private long bytes;
    private long forgottenUpTo;

    /** Once its transaction has committed. */
    public void add(Appended appended) {
        if (!appended.changes.isEmpty()
                && appended.first() > forgottenUpTo
                && bytes < MAX_BYTES
                && kept.putIfAbsent(appended.after, appended) == null) {
            bytes += appended.bytes();
        }
    }

    /** From now on, changes up to that position are read from the table. */
    public void forgetUpTo(long position) {
        forgottenUpTo = position;
        while (!kept.isEmpty() && kept.firstEntry().getValue().first() <= position) {
            bytes -= requireNonNull(kept.pollFirstEntry()).getValue().bytes();
        }
    }

    /** A few thousand changes at most, or one transaction's. */
    public Future<TailRead> read(SqlSession session, long after, long head) {
        List<Appended> run = runAfter(after, head);
        if (run.isEmpty()) {
            return readTable(session, after, head);
        }
        Appended last = run.get(run.size() - 1);
        // A restore or a failover may have undone what was committed.
        return session.number(Sql.of("SELECT version FROM #events WHERE seq = ?", last.last()))
                .compose(version -> {
                    if (version != last.lastVersion) {
                        forgetUpTo(last.last());
                        return readTable(session, after, head);
                    }
                    List<LoggedChange> changes = run.stream()
                            .flatMap(each -> each.changes.stream())
                            .filter(change -> change.position() > after)
                            .toList();
                    return succeededFuture(new TailRead(changes, last.last()));
                });
    }

    /** Whether it has at least so many changes past that position in memory. */
    boolean holds(int changes, long after) {
        return kept.tailMap(after).values().stream()
                        .mapToInt(each -> each.changes.size())
                        .sum()
                >= changes;
    }

    /** The transactions that follow that position with no gap. */
    private List<Appended> runAfter(long after, long head) {
        List<Appended> run = new ArrayList<>();
        Map.Entry<Long, Appended> start = kept.floorEntry(after);
        Appended next = start == null || start.getValue().last() <= after ? null : start.getValue();
        for (int changes = 0;
                next != null && next.last() <= head && changes < CHANGES_PER_READ;
                next = kept.get(next.last())) {
            run.add(next);
            changes += next.changes.size();
        }
        return run;
    }

    private Future<TailRead> readTable(SqlSession session, long after, long head) {
        long upTo = kept.tailMap(after, false).values().stream()
                .filter(each -> each.after < head && each.changes.size() >= WORTH_A_STATEMENT)
                .mapToLong(Appended::after)
                .findFirst()
                .orElse(head);
        return LoggedChange.read(session, after, upTo, CHANGES_PER_READ)
                .map(changes -> new TailRead(
                        changes,
                        changes.size() < CHANGES_PER_READ
                                ? upTo
                                : changes.get(CHANGES_PER_READ - 1).position()));
    }
}
