package dev.plaudit.internal.persistence.mirror;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Types;
import dev.plaudit.internal.mysql.LogRows;
import dev.plaudit.internal.mysql.MirrorRows;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Outage;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one type's counts in the application's table. It copies every count once, then follows the log. Its place is a
 * locked row that commits with the counts, so nodes take turns and none writes an older count over a newer.
 */
public final class MirrorUpdater {
    private static final int RESOURCES_PER_STEP = 500;
    private static final int CHANGES_PER_STEP = 2000;

    /**
     * @param target a change of it starts the copy again
     * @param position in the log; later changes are yet to be mirrored
     * @param copied the last id of the first copy; null once that is over
     */
    private record Place(
            String target, long position, @Nullable String copied) {}

    private final Database database;
    private final String type;
    private final Types.Mirror table;
    private final Outage outage;

    public MirrorUpdater(Database database, String type, Types.Mirror table) {
        this.database = database;
        this.type = type;
        this.table = table;
        this.outage = Outage.unlessBusy("The mirror of " + type + " in table " + table.table());
    }

    public static String stateName(String type) {
        return "mirror." + type;
    }

    /** Answers whether it is still behind. */
    public Future<Boolean> step() {
        return database.usable()
                .compose(yes -> database.write(
                                session -> MirrorRows.open(session, table).compose(rows -> step(session, rows)))
                        .andThen(outage::record));
    }

    private Future<Boolean> step(SqlSession session, MirrorRows rows) {
        return StateRows.lock(session, stateName(type), Json.encode(new Place("", 0, null)))
                .map(json -> Json.decodeValue(json, Place.class))
                .compose(stored -> LogRows.bounds(session)
                        .compose(log -> advance(session, rows, usable(stored, log), log.head())
                                .compose(place -> place.equals(stored)
                                        ? succeededFuture(false)
                                        : StateRows.set(session, stateName(type), Json.encode(place))
                                                .map(place.copied != null || place.position < log.head()))));
    }

    private Place usable(Place stored, LogRows.Bounds log) {
        String target = String.join(" ", table.table(), table.idColumn(), table.countColumn());
        boolean follows = stored.target.equals(target) && (stored.copied != null || stored.position >= log.purged());
        return follows ? stored : new Place(target, log.head(), "");
    }

    private Future<Place> advance(SqlSession session, MirrorRows rows, Place from, long head) {
        if (from.copied != null) {
            return MirrorRows.after(session, type, from.copied, RESOURCES_PER_STEP)
                    .compose(next -> rows.copy(next)
                            .map(new Place(
                                    from.target,
                                    from.position,
                                    next.size() < RESOURCES_PER_STEP
                                            ? null
                                            : next.get(next.size() - 1).id())));
        }
        return LogRows.endOfStretch(session, from.position, head, CHANGES_PER_STEP)
                .compose(end -> LogRows.changed(session, from.position, end, type)
                        .compose(rows::copy)
                        .map(new Place(from.target, end, null)));
    }
}
