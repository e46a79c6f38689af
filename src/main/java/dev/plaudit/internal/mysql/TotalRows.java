package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.ResourceEdit;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The likes that each owner has received. */
public final class TotalRows {
    public record Key(String owner, int partition) {}

    private TotalRows() {}

    public static Future<Long> received(SqlSession session, String owner) {
        return session.number(Sql.of("SELECT SUM(received) FROM #owner_totals WHERE owner_id = ?", owner));
    }

    /** Such rows add nothing but the owner's id. */
    public static Future<Void> deleteZeros(SqlSession session, String owner) {
        return session.run(Sql.of("DELETE FROM #owner_totals WHERE owner_id = ? AND received = 0", owner))
                .mapEmpty();
    }

    static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        Map<Key, Long> gains = new HashMap<>();
        for (ResourceEdit edit : edits) {
            if (edit.before().owner() != null) {
                gains.merge(
                        new Key(edit.before().owner(), edit.partition()),
                        -edit.before().count(),
                        Long::sum);
            }
            if (edit.after().owner() != null) {
                gains.merge(
                        new Key(edit.after().owner(), edit.partition()),
                        edit.after().count(),
                        Long::sum);
            }
        }
        return add(session, gains);
    }

    public static Future<Void> add(SqlSession session, Map<Key, Long> gains) {
        return session.insert(
                "#owner_totals (owner_id, partition_no, received)",
                gains.entrySet().stream()
                        .filter(gain -> gain.getValue() != 0)
                        .map(gain -> SqlSession.row(gain.getKey().owner, gain.getKey().partition, gain.getValue()))
                        .toList(),
                "received = received + VALUES(received)");
    }
}
