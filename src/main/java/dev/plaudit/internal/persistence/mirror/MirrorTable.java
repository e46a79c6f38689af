package dev.plaudit.internal.persistence.mirror;

import static java.util.stream.Collectors.toMap;

import dev.plaudit.internal.mysql.MirrorRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One type's mirror within one transaction: what its rows should hold, and what they do. */
final class MirrorTable {
    private static final int IDS_PER_STEP = 500;

    record Mismatch(String id, List<String> expected, List<String> found) {}

    /** @param next where the walk goes on; null at its end */
    record Stretch(List<Mismatch> mismatches, @Nullable String next) {}

    private final SqlSession session;
    private final MirroredType mirrored;
    private final MirrorRows rows;

    private MirrorTable(SqlSession session, MirroredType mirrored, MirrorRows rows) {
        this.session = session;
        this.mirrored = mirrored;
        this.rows = rows;
    }

    static Future<MirrorTable> open(SqlSession session, MirroredType mirrored) {
        return MirrorRows.open(session, mirrored.table()).map(rows -> new MirrorTable(session, mirrored, rows));
    }

    /** Compares the next few hundred rows. A walk starts at the empty string. */
    Future<Stretch> compare(String after) {
        return rows.walk(mirrored.type(), after, IDS_PER_STEP)
                .compose(page -> expected(page.ids())
                        .compose(expected -> rows.read(page.ids())
                                .map(found -> new Stretch(
                                        found.stream()
                                                .map(row -> new Mismatch(
                                                        row.getKey(),
                                                        expected.getOrDefault(row.getKey(), row.getValue()),
                                                        row.getValue()))
                                                .filter(row -> !row.expected.equals(row.found))
                                                .toList(),
                                        page.next()))));
    }

    /** The caller must hold the lock on the {@link MirrorPosition}. */
    Future<Void> copy(List<String> ids) {
        return expected(ids).compose(rows::write);
    }

    private Future<Map<String, List<String>>> expected(List<String> ids) {
        List<Resource> resources = ids.stream()
                .distinct()
                .map(id -> new Resource(mirrored.type(), id))
                .toList();
        return ResourceRows.tallies(session, resources)
                .map(tallies -> resources.stream()
                        .collect(toMap(
                                Resource::id, each -> mirrored.values(each, tallies.getOrDefault(each, Tally.NONE)))));
    }
}
