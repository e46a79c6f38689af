package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;

/** Loads resources into Redis ahead of need. */
public final class CacheWarmer {

    private static final int LOADS_AT_ONCE = 200;

    private final Database database;
    private final EntryReader entries;
    private final EntryLoader loader;
    private final FlushTrigger flushTrigger;

    public CacheWarmer(Database database, EntryReader entries, EntryLoader loader, FlushTrigger flushTrigger) {
        this.database = database;
        this.entries = entries;
        this.loader = loader;
        this.flushTrigger = flushTrigger;
    }

    public Future<Answers.Warmed> warm(WarmCommand warm) {
        return (warm.top() == 0
                        ? succeededFuture(warm.resources())
                        : database.read(session -> TallyRows.mostLiked(session, warm.top())))
                .map(resources -> resources.stream().distinct().toList())
                .compose(resources -> Futures.sequentially(
                                Futures.chunks(resources, LOADS_AT_ONCE), some -> Futures.each(some, this::warm))
                        .map(new Answers.Warmed(resources.size())));
    }

    private Future<EntryReader.EntryState> warm(Resource resource) {
        return loader.load(resource, EntryLoader.Need.LIKERS, true)
                .compose(loaded -> entries.read(resource, List.of(), true, Deadline.after(Request.DEFAULT_TIMEOUT)))
                .onSuccess(present -> flushTrigger.filter(resource));
    }
}
