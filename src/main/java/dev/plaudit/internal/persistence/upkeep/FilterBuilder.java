package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.FailureLog;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Builds large resources' membership filters from MySQL, one at a time. Whoever still needs one asks again. */
public final class FilterBuilder {
    private static final int MAX_WAITING = 1000;
    private static final int USERS_PER_QUERY = 10_000;

    private final Database database;
    private final EntryScanner cache;
    private final UpkeepScripts upkeep;
    private final FailureLog failures;
    private final Set<Resource> waiting = new HashSet<>();
    private Future<?> last = succeededFuture();

    public FilterBuilder(Database database, EntryScanner cache, UpkeepScripts upkeep, FailureLog failures) {
        this.failures = failures;
        this.database = database;
        this.cache = cache;
        this.upkeep = upkeep;
    }

    public void buildIfLacking(Resource resource) {
        enqueue(resource, () -> isLacking(resource).compose(lacking -> lacking ? build(resource) : succeededFuture()));
    }

    void rebuild(Resource resource) {
        enqueue(resource, () -> build(resource));
    }

    private void enqueue(Resource resource, Supplier<Future<?>> job) {
        if (waiting.size() < MAX_WAITING && waiting.add(resource)) {
            last = last.transform(previous -> job.get())
                    .onFailure(failures.ofTask("filters")::accept)
                    .andThen(done -> waiting.remove(resource));
        }
    }

    /** Whether it has no filter that still answers "no" to nearly everyone who has not liked it. */
    private Future<Boolean> isLacking(Resource resource) {
        return cache.header(resource)
                .compose(found -> found.filter(header -> !header.holdsAll())
                        .map(header -> cache.filterBytes(resource)
                                .map(bytes -> bytes != (long) Integer.BYTES * header.filterWords()
                                        || !LikerFilter.fits(
                                                header.filterWords(),
                                                header.tally().count())))
                        .orElse(succeededFuture(false)));
    }

    private Future<?> build(Resource resource) {
        return database.read(session -> ResourceRows.tally(session, resource)).compose(tally -> {
            LikerFilter filter = new LikerFilter(tally.count(), LikerFilter.MIN_WORDS);
            return fill(filter, resource).compose(filled -> upkeep.installFilter(resource, filter, tally.version()));
        });
    }

    private Future<Void> fill(LikerFilter filter, Resource resource) {
        StringBuilder after = new StringBuilder();
        return Futures.repeat(() -> database.read(
                        session -> LikeRows.users(session, resource, after.toString(), USERS_PER_QUERY))
                .map(users -> {
                    users.forEach(user -> filter.add(LikerFilter.fingerprint(user)));
                    if (users.size() < USERS_PER_QUERY) {
                        return false;
                    }
                    after.replace(0, after.length(), users.get(users.size() - 1));
                    return true;
                }));
    }
}
