package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;

/** A partition's row is its lock: whoever holds it is the one who may write that partition's changes. */
public final class CheckpointRows {
    private static final String SELECT = "SELECT partition_no, epoch, version FROM #partitions";

    private CheckpointRows() {}

    public static Future<Void> createMissing(SqlSession session, List<Integer> partitions) {
        return all(session)
                .compose(found -> found.size() >= partitions.size()
                        ? succeededFuture()
                        : session.insert(
                                "#partitions (partition_no, epoch, version)",
                                partitions.stream()
                                        .map(p -> SqlSession.row(p, 0, 0))
                                        .toList(),
                                "epoch = epoch"));
    }

    /** Each at the index of its partition. */
    public static Future<List<Checkpoint>> all(SqlSession session) {
        return session.list(Sql.of(SELECT + " ORDER BY partition_no"), CheckpointRows::read);
    }

    /** In rising order, so that two lockers cannot deadlock. */
    public static Future<List<Checkpoint>> lock(SqlSession session, List<Integer> partitions) {
        Sql sql = Sql.of(SELECT + " FORCE INDEX (PRIMARY) WHERE partition_no").in(partitions);
        return session.list(sql.add("ORDER BY partition_no FOR UPDATE"), CheckpointRows::read);
    }

    public static Future<Void> save(SqlSession session, List<Checkpoint> locked) {
        return session.insert(
                "#partitions (partition_no, epoch, version)",
                locked.stream()
                        .map(each -> SqlSession.row(each.partition(), each.epoch(), each.version()))
                        .toList(),
                "epoch = VALUES(epoch), version = VALUES(version)");
    }

    private static Checkpoint read(Row row) {
        return new Checkpoint(row.getInteger(0), row.getLong(1), row.getLong(2));
    }
}
