package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.blocks.BlockNameRows;
import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.mysql.blocks.UserScan;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the users of blocks that hold only a hash, as those of an import or an earlier release do, among the ids that
 * other tables still have. Each block is searched for once. A search that is cut short starts again.
 */
public final class BlockNamer {

    public static final Duration PERIOD = Duration.ofSeconds(2);
    private static final String SEARCHED_VERSION = "blocks.searched";

    private final Database database;
    private final Deque<UserScan> scans = new ArrayDeque<>();
    private final Set<String> wantedHashes = new HashSet<>();
    private long newestWanted;
    private @Nullable Object place;

    public BlockNamer(Database database) {
        this.database = database;
    }

    /** Answers whether there is more to do. */
    public Future<Boolean> step() {
        return scans.isEmpty() ? start() : search(scans.getFirst());
    }

    private Future<Boolean> start() {
        return database.read(session -> StateRows.get(session, SEARCHED_VERSION)
                        .compose(searched -> BlockNameRows.unnamedAfter(session, Long.parseLong(searched.orElse("0")))))
                .map(unnamed -> {
                    wantedHashes.clear();
                    for (Map.Entry<String, Long> block : unnamed) {
                        wantedHashes.add(block.getKey());
                        newestWanted = Math.max(newestWanted, block.getValue());
                    }
                    return !unnamed.isEmpty() && scans.addAll(List.of(UserScan.values()));
                });
    }

    private Future<Boolean> search(UserScan scan) {
        return database.read(session -> scan.read(session, place))
                .compose(slice -> nameWanted(slice.users()).compose(named -> {
                    place = slice.next();
                    if (place == null) {
                        scans.removeFirst();
                    }
                    return scans.isEmpty() || wantedHashes.isEmpty() ? finish() : succeededFuture(true);
                }));
    }

    private Future<?> nameWanted(List<String> users) {
        List<String> found = users.stream()
                .filter(user -> wantedHashes.contains(BlockRows.hashOf(user)))
                .toList();
        return Futures.sequentially(
                found,
                user -> database.write(session -> BlockNameRows.nameUnlessErased(session, user))
                        .onSuccess(named -> wantedHashes.remove(BlockRows.hashOf(user))));
    }

    private Future<Boolean> finish() {
        scans.clear();
        place = null;
        return database.write(session -> StateRows.put(session, SEARCHED_VERSION, newestWanted))
                .map(false);
    }
}
