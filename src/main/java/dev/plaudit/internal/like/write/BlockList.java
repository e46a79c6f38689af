package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.value.BlockState;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * One like verticle's copy of the blocks, so that checking one costs a like no round trip. It is never used when out of
 * date: each marker has a revision that changes after every block and recovery, and the script refuses a caller that has not
 * read MySQL since it saw that revision.
 */
public final class BlockList {
    private static final int ROWS_PER_QUERY = 5000;

    private final Journal journal;
    private final Database database;
    private final List<Integer> partitions;
    private final Supplier<Future<Void>> refresh;
    private final long[] revisions;
    private final long[] epochs;

    /** By the first half of the id's SHA-256. */
    private Map<UUID, BlockState> states = new HashMap<>();

    private long lastRowVersion;

    public BlockList(Context context, Journal journal, Database database, List<Integer> partitions) {
        this.journal = journal;
        this.database = database;
        this.partitions = partitions;
        this.revisions = new long[partitions.size()];
        this.epochs = new long[partitions.size()];
        this.refresh = Batcher.shared(context, waiters -> readIfChanged());
    }

    /** What the partition's marker said before the copy was read. */
    long revision(int partition) {
        return revisions[partition];
    }

    BlockState of(String user) {
        return states.isEmpty()
                ? BlockState.NONE
                : states.getOrDefault(key(Digests.of("SHA-256", user)), BlockState.NONE);
    }

    /** Also called on a timer, so that the copy is current if MySQL goes away. */
    public Future<Void> refresh() {
        return refresh.get();
    }

    private Future<Void> readIfChanged() {
        return journal.survey(partitions).compose(survey -> {
            List<Marker> changed = survey.markers().stream()
                    .filter(marker -> marker.isOpen() && marker.revision() != revisions[marker.partition()])
                    .toList();
            // After a recovery MySQL may have been restored, and lack rows that the copy has.
            boolean anew = changed.stream().anyMatch(marker -> marker.epoch() != epochs[marker.partition()]);
            return changed.isEmpty()
                    ? succeededFuture()
                    : read(anew ? new HashMap<>() : states, anew ? 0 : lastRowVersion)
                            .onSuccess(read -> changed.forEach(this::adopt));
        });
    }

    private Future<Void> read(Map<UUID, BlockState> into, long after) {
        return database.read(session -> BlockRows.changedAfter(session, after, ROWS_PER_QUERY))
                .compose(rows -> {
                    rows.forEach(row -> into.compute(
                            key(HexFormat.of().parseHex(row.userHash())),
                            (user, old) -> row.state() == BlockState.NONE ? null : row.state()));
                    long last =
                            rows.isEmpty() ? after : rows.get(rows.size() - 1).version();
                    if (rows.size() == ROWS_PER_QUERY) {
                        return read(into, last);
                    }
                    states = into;
                    lastRowVersion = last;
                    return succeededFuture();
                });
    }

    private void adopt(Marker marker) {
        revisions[marker.partition()] = marker.revision();
        epochs[marker.partition()] = marker.epoch();
    }

    private static UUID key(byte[] hash) {
        ByteBuffer bytes = ByteBuffer.wrap(hash);
        return new UUID(bytes.getLong(), bytes.getLong());
    }
}
