package dev.plaudit.mysql;

import dev.plaudit.model.Edit;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The likes that each owner has received. */
public final class TotalRows {
    record Key(String owner, int partition) {}

    private TotalRows() {}

    public static Future<Long> received(Session session, String owner) {
        return session.number(Sql.of("SELECT SUM(received) FROM #owner_totals WHERE owner_id = ?", owner));
    }

    /** Such rows add nothing but the owner's id. */
    public static Future<Void> deleteZeros(Session session, String owner) {
        return session.run(Sql.of("DELETE FROM #owner_totals WHERE owner_id = ? AND received = 0", owner))
                .mapEmpty();
    }

    static Future<Void> save(Session session, List<Edit> edits) {
        Map<Key, Long> gains = new HashMap<>();
        for (Edit edit : edits) {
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

    static Future<Void> add(Session session, Map<Key, Long> gains) {
        return session.insert(
                "#owner_totals (owner_id, partition_no, received)",
                gains.entrySet().stream()
                        .filter(gain -> gain.getValue() != 0)
                        .map(gain -> Session.row(gain.getKey().owner, gain.getKey().partition, gain.getValue()))
                        .toList(),
                "received = received + VALUES(received)");
    }
}
