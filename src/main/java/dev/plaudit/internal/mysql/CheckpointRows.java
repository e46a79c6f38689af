package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;

/** A partition's row is its lock: whoever holds it is the one who may write that partition's changes. */
public final class CheckpointRows {
    private static final String SELECT = "SELECT partition_no, epoch, version, format FROM #partitions";
    private static final int FORMAT = 3;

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

    /** By partition, the formats of those whose old journals have yet to be drained. New partitions start at 1, with none. */
    public static Future<Map<Integer, Integer>> oldFormats(SqlSession session) {
        return session.list(
                        Sql.of("SELECT partition_no, format FROM #partitions WHERE format < ?", FORMAT),
                        row -> Map.entry(row.getInteger(0), row.getInteger(1)))
                .map(Maps::of);
    }

    /** With no epoch, the next flush opens the partition as it would a new one, above this version. */
    public static Future<?> finishUpgrade(SqlSession session, int partition, long version) {
        return session.run(Sql.of(
                "UPDATE #partitions SET format = ?, epoch = 0, version = ? WHERE partition_no = ?",
                FORMAT,
                version,
                partition));
    }

    /** In rising order, so that two lockers cannot deadlock. */
    public static Future<List<Checkpoint>> lock(SqlSession session, List<Integer> partitions) {
        Sql sql = Sql.of(SELECT + " FORCE INDEX (PRIMARY) WHERE partition_no").in(partitions);
        return session.list(sql.add("ORDER BY partition_no FOR UPDATE"), CheckpointRows::read)
                .compose(locked -> extendLocks(session, partitions).map(locked));
    }

    private static Future<Void> extendLocks(SqlSession session, List<Integer> partitions) {
        Sql flip = Sql.of("UPDATE #partitions SET version = -1 - version WHERE partition_no")
                .in(partitions);
        return session.extendLocksToCluster(flip, flip);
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
        if (row.getInteger(3) > FORMAT) {
            throw new StoreException(
                    FailureKind.REFUSING,
                    "MySQL holds data of format " + row.getInteger(3) + ", which needs a later release of Plaudit");
        }
        return new Checkpoint(row.getInteger(0), row.getLong(1), row.getLong(2));
    }
}
