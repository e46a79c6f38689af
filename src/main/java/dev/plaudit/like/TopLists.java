package dev.plaudit.like;

import static io.vertx.core.Future.succeededFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.bus.Nudges;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Command;
import dev.plaudit.model.Paging;
import dev.plaudit.model.Query;
import dev.plaudit.model.Request;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Window;
import dev.plaudit.mysql.Database;
import dev.plaudit.mysql.ResourceRows;
import dev.plaudit.mysql.TopRows;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The most liked resources: as lists, each worked out at most once in a few seconds, and as what to load ahead of need. */
final class TopLists {
    private static final Duration SHELF_LIFE = Duration.ofSeconds(3);
    private static final int MOST_TYPES = 1000;
    private static final int LOADS_AT_ONCE = 200;

    private record Key(String type, Window window) {}

    private final Context context;
    private final Database database;
    private final Entries entries;
    private final Loader loader;
    private final Nudges nudges;
    private final AsyncCache<Key, List<Answers.Ranked>> lists = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(SHELF_LIFE)
            .executor(Runnable::run)
            .buildAsync();

    TopLists(Context context, Database database, Entries entries, Loader loader, Nudges nudges) {
        this.context = context;
        this.database = database;
        this.entries = entries;
        this.loader = loader;
        this.nudges = nudges;
    }

    Future<Answers.Ranking> top(Query.Top query) {
        return database.usable()
                .compose(yes -> Future.fromCompletionStage(
                        lists.get(new Key(query.type(), query.window()), this::read), context))
                .map(list -> new Answers.Ranking(list.subList(0, Math.min(list.size(), query.limit()))));
    }

    Future<Answers.Warmed> warm(Command.Warm warm) {
        return (warm.top() == 0 ? succeededFuture(warm.resources()) : mostLiked(warm.top()))
                .map(resources -> resources.stream().distinct().toList())
                .compose(resources -> Futures.inTurn(
                                Futures.chunks(resources, LOADS_AT_ONCE), some -> Futures.each(some, this::warm))
                        .map(new Answers.Warmed(resources.size())));
    }

    private CompletableFuture<List<Answers.Ranked>> read(Key key, Object executor) {
        return database.read(session -> TopRows.top(session, key.type, key.window, Paging.MAX_LIMIT))
                .toCompletionStage()
                .toCompletableFuture();
    }

    private Future<Entries.Seen> warm(Resource resource) {
        return loader.load(resource, Loader.Need.LIKERS)
                .compose(loaded -> entries.read(resource, List.of(), true, Deadline.after(Request.PROMPTLY)))
                .onSuccess(present -> nudges.filter(resource));
    }

    private Future<List<Resource>> mostLiked(int most) {
        List<Answers.Ranked> best = new ArrayList<>();
        return database.read(session -> ResourceRows.types(session, MOST_TYPES)
                        .compose(types -> Futures.inTurn(
                                types,
                                type -> TopRows.top(session, type, Window.ALL, most)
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
