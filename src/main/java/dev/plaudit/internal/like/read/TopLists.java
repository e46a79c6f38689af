package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.TopRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.request.Command.WarmCommand;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Paging;
import dev.plaudit.internal.value.TopWindow;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The most liked resources: as lists, each worked out at most once in a few seconds, and as what to load ahead of need. */
public final class TopLists {
    private static final Duration SHELF_LIFE = Duration.ofSeconds(3);
    private static final int MAX_TYPES = 1000;
    private static final int LOADS_AT_ONCE = 200;

    private record Key(String type, TopWindow window) {}

    private final Context context;
    private final Database database;
    private final EntryReader entries;
    private final EntryLoader loader;
    private final FlushTrigger flushTrigger;
    private final AsyncCache<Key, List<Answers.Ranked>> lists = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(SHELF_LIFE)
            .executor(Runnable::run)
            .buildAsync();

    public TopLists(
            Context context, Database database, EntryReader entries, EntryLoader loader, FlushTrigger flushTrigger) {
        this.context = context;
        this.database = database;
        this.entries = entries;
        this.loader = loader;
        this.flushTrigger = flushTrigger;
    }

    public Future<Answers.Ranking> top(TopQuery query) {
        return database.usable()
                .compose(yes -> Future.fromCompletionStage(
                        lists.get(new Key(query.type(), query.window()), this::read), context))
                .map(list -> new Answers.Ranking(list.subList(0, Math.min(list.size(), query.limit()))));
    }

    public Future<Answers.Warmed> warm(WarmCommand warm) {
        return (warm.top() == 0 ? succeededFuture(warm.resources()) : mostLiked(warm.top()))
                .map(resources -> resources.stream().distinct().toList())
                .compose(resources -> Futures.sequentially(
                                Futures.chunks(resources, LOADS_AT_ONCE), some -> Futures.each(some, this::warm))
                        .map(new Answers.Warmed(resources.size())));
    }

    private CompletableFuture<List<Answers.Ranked>> read(Key key, Object executor) {
        return database.read(session -> TopRows.top(session, key.type, key.window, Paging.MAX_LIMIT))
                .toCompletionStage()
                .toCompletableFuture();
    }

    private Future<EntryReader.Seen> warm(Resource resource) {
        return loader.load(resource, EntryLoader.Need.LIKERS)
                .compose(loaded -> entries.read(resource, List.of(), true, Deadline.after(Request.DEFAULT_TIMEOUT)))
                .onSuccess(present -> flushTrigger.filter(resource));
    }

    private Future<List<Resource>> mostLiked(int most) {
        List<Answers.Ranked> best = new ArrayList<>();
        return database.read(session -> ResourceRows.types(session, MAX_TYPES)
                        .compose(types -> Futures.sequentially(
                                types,
                                type -> TopRows.top(session, type, TopWindow.ALL, most)
                                        .map(found -> {
                                            best.addAll(found);
                                            best.sort(Comparator.comparingLong(Answers.Ranked::likes)
                                                    .reversed());
                                            best.subList(Math.min(best.size(), most), best.size())
                                                    .clear();
                                            return best;
                                        }))))
                .map(done -> best.stream()
                        .map(each -> new Resource(each.type(), each.id()))
                        .toList());
    }
}
