package dev.plaudit.internal.mysql.likes;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What merges have taken from their sources and not yet given to their targets. The table is empty between merges. */
public final class TransferRows {
    private static final String SELECT = "SELECT type, resource_id, user_id, merge_id, contents FROM #transfers";

    private record TransferKey(Resource target, String user, long merge) {}

    private TransferRows() {}

    public static Future<List<Transfer>> any(SqlSession session, int most) {
        return list(session, Sql.of(SELECT), most);
    }

    public static Future<List<Transfer>> into(SqlSession session, Resource target, int most) {
        return list(session, Sql.of(SELECT + " WHERE").anyOf(List.of(target)), most);
    }

    /** With those of attributes, which may name the user as the owner. */
    public static Future<List<Transfer>> ofUser(SqlSession session, String user, int most) {
        return list(session, Sql.of(SELECT + " WHERE user_id").in(List.of(user, Transfer.OF_ATTRIBUTES)), most);
    }

    /** A transfer ends only after a snapshot has shown it, so never in the flush that starts it. */
    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        List<@Nullable Object[]> started = new ArrayList<>();
        List<TransferKey> ended = new ArrayList<>();
        for (ResourceEdit edit : edits) {
            for (Effect effect : edit.unlogged()) {
                if (effect instanceof Effect.TransferStart start) {
                    started.add(SqlSession.row(
                            edit.resource().type(),
                            start.target(),
                            start.user(),
                            start.merge(),
                            start.contents().encode()));
                } else if (effect instanceof Effect.TransferEnd end) {
                    ended.add(new TransferKey(edit.resource(), end.user(), end.merge()));
                }
            }
        }
        return session.runBy(
                        ended,
                        some -> Sql.of("DELETE t FROM #transfers t FORCE INDEX (PRIMARY) WHERE")
                                .repeat(
                                        "(type = ? AND resource_id = ? AND user_id = ? AND merge_id = ?)",
                                        " OR",
                                        some,
                                        key -> List.of(key.target.type(), key.target.id(), key.user, key.merge)))
                .compose(deleted ->
                        session.insert("#transfers (type, resource_id, user_id, merge_id, contents)", started, ""));
    }

    private static Future<List<Transfer>> list(SqlSession session, Sql sql, int most) {
        return session.list(
                sql.add("LIMIT ?", most),
                row -> new Transfer(
                        RowValues.resource(row, 0),
                        RowValues.text(row, 2),
                        row.getLong(3),
                        Transfer.Contents.decode(RowValues.text(row, 4))));
    }
}
