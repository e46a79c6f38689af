package dev.plaudit.internal.persistence.mirror;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Types;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.Outage;
import dev.plaudit.internal.value.query.Cursor;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The last part of {@code verify}: compares the mirrored columns, a stretch of one type's rows with each call. */
public final class MirrorAudit {
    /** Starts the first part of this audit's cursors. No type is spelt so. */
    public static final String MARK = "=";

    /** The changes of a mirror that is further behind than this do count as differences. */
    private static final int MAX_PENDING_CHANGES = 100_000;

    private final Database database;
    private final List<MirroredType> mirrors;

    public MirrorAudit(Database database, Types types) {
        this.database = database;
        this.mirrors = MirroredType.all(types);
    }

    /** Null if no type has a mirror. */
    public @Nullable String firstCursor() {
        return cursorAfter("");
    }

    /** Takes the two parts of a cursor. */
    public Future<Answers.Verified> verify(String markedType, String after, boolean repair) {
        String type = markedType.substring(MARK.length());
        MirroredType mirrored = mirrors.stream()
                .filter(each -> each.type().equals(type))
                .findFirst()
                .orElse(null);
        if (mirrored == null) {
            return succeededFuture(new Answers.Verified(0, List.of(), cursorAfter(type)));
        }
        return database.snapshot(session -> compare(session, mirrored, after))
                .compose(stretch -> (repair ? mend(mirrored, stretch.mismatches()) : Future.<Void>succeededFuture())
                        .map(new Answers.Verified(
                                0,
                                stretch.mismatches().stream()
                                        .map(row -> difference(mirrored, row, repair))
                                        .toList(),
                                stretch.next() == null ? cursorAfter(type) : Cursor.of(markedType, stretch.next()))))
                .recover(failure -> FailureKind.of(failure) == FailureKind.REFUSING
                        ? succeededFuture(unusable(mirrored, failure))
                        : Future.failedFuture(failure));
    }

    /** A row whose latest changes the mirror has yet to reach is not wrong. */
    private static Future<MirrorTable.Stretch> compare(SqlSession session, MirroredType mirrored, String after) {
        return MirrorTable.open(session, mirrored)
                .compose(table -> table.compare(after))
                .compose(stretch -> stretch.mismatches().isEmpty()
                        ? succeededFuture(stretch)
                        : pendingIds(session, mirrored.type())
                                .map(pending -> new MirrorTable.Stretch(
                                        stretch.mismatches().stream()
                                                .filter(row -> !pending.contains(row.id()))
                                                .toList(),
                                        stretch.next())));
    }

    private static Future<Set<String>> pendingIds(SqlSession session, String type) {
        return MirrorPosition.read(session, type)
                .compose(from -> LogRows.endOfStretch(session, from.position(), Long.MAX_VALUE, MAX_PENDING_CHANGES)
                        .compose(end -> LogRows.changed(session, from.position(), end, type)))
                .map(changed -> changed.stream().map(Resource::id).collect(Collectors.toSet()));
    }

    private Future<Void> mend(MirroredType mirrored, List<MirrorTable.Mismatch> rows) {
        return rows.isEmpty()
                ? succeededFuture()
                : database.write(session -> MirrorPosition.lock(session, mirrored.type())
                        .compose(locked -> MirrorTable.open(session, mirrored))
                        .compose(table -> table.copy(
                                rows.stream().map(MirrorTable.Mismatch::id).toList())));
    }

    private Answers.Verified unusable(MirroredType mirrored, Throwable failure) {
        Answers.Difference difference = new Answers.Difference(
                "mirror",
                mirrored.type(),
                "a usable table " + mirrored.table().table(),
                Outage.describe(failure),
                false);
        return new Answers.Verified(0, List.of(difference), cursorAfter(mirrored.type()));
    }

    private @Nullable String cursorAfter(String type) {
        return mirrors.stream()
                .map(MirroredType::type)
                .filter(other -> other.compareTo(type) > 0)
                .findFirst()
                .map(next -> Cursor.of(MARK + next, ""))
                .orElse(null);
    }

    private static Answers.Difference difference(MirroredType mirrored, MirrorTable.Mismatch row, boolean repaired) {
        return new Answers.Difference(
                "mirror",
                new Resource(mirrored.type(), row.id()).name() + " in table "
                        + mirrored.table().table(),
                String.join(" and ", row.expected()),
                String.join(" and ", row.found()),
                repaired);
    }
}
