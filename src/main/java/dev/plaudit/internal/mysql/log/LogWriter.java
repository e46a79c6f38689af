package dev.plaudit.internal.mysql.log;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the log. Its head is a row that a flush locks last and holds until it commits, so positions rise in commit
 * order and a reader at the head has missed nothing. Positions follow MySQL's clock, so a cursor stays behind the new changes
 * even after MySQL is restored from a backup.
 */
public final class LogWriter {
    private record Placed(int partition, Change change) {}

    private LogWriter() {}

    public static Future<LogTail.Appended> append(SqlSession session, List<ResourceEdit> edits) {
        List<Placed> changes = new ArrayList<>();
        edits.forEach(edit -> edit.changes().forEach(change -> changes.add(new Placed(edit.partition(), change))));
        if (changes.isEmpty()) {
            return succeededFuture(LogTail.Appended.NOTHING);
        }
        changes.sort(Comparator.comparingLong(placed -> placed.change.version()));
        return MySqlClock.now(session)
                .compose(now -> StateRows.lock(session, LogRows.HEAD, "0")
                        .compose(head -> insert(session, changes, Long.parseLong(head), now)));
    }

    private static Future<LogTail.Appended> insert(SqlSession session, List<Placed> changes, long head, Moment now) {
        long position = Math.max(head, now.micros());
        List<@Nullable Object[]> rows = new ArrayList<>(changes.size());
        List<LoggedChange> logged = new ArrayList<>(changes.size());
        for (Placed placed : changes) {
            rows.add(row(++position, placed.partition, placed.change));
            logged.add(LoggedChange.of(position, placed.change));
        }
        return StateRows.set(session, LogRows.HEAD, position)
                .compose(moved -> session.insert(
                        "#events (seq, op, source, type, resource_id, user_id, reaction, owner_id, liked_at,"
                                + " like_count, version, partition_no, changed_at, chosen, previous, attributes, score)",
                        rows,
                        ""))
                .map(new LogTail.Appended(
                        head, logged, changes.get(changes.size() - 1).change.version()));
    }

    private static @Nullable Object[] row(long position, int partition, Change change) {
        Map<String, Integer> previous = change.previous();
        Attributes attributes = change.attributes();
        return SqlSession.row(
                position,
                change.op().word(),
                change.source().word(),
                change.type(),
                change.id(),
                change.user(),
                change.reaction(),
                change.owner(),
                change.likedAt(),
                change.count(),
                change.version(),
                partition,
                change.at().micros() == change.version() ? null : change.at().micros(),
                ReactionColumns.encode(change.chosen()),
                ReactionColumns.encode(
                        previous != null && change.op() == Change.Op.UNLIKE ? Choices.unlessPlain(previous) : previous),
                attributes.equals(Attributes.NONE) ? null : Json.encode(attributes),
                change.score());
    }
}
