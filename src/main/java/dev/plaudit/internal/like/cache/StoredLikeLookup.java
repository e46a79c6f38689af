package dev.plaudit.internal.like.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.mysql.LikeRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Metrics;
import dev.plaudit.internal.value.StoredLike;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Asks MySQL about the likes of large resources that the cache cannot speak for. */
public final class StoredLikeLookup {
    /** So many needless questions about a resource within a minute, and a filter is cheaper. */
    private static final int NOES_PER_FILTER = 32;

    private record Question(Resource resource, List<String> users, boolean bulk) {}

    private final Database database;
    private final FlushTrigger flushTrigger;
    private final Metrics metrics;
    private final Batcher<Question, Map<String, StoredLike>> batcher;
    private final Cache<Resource, AtomicInteger> noes = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    public StoredLikeLookup(Context context, Database database, FlushTrigger flushTrigger, Metrics metrics) {
        this.database = database;
        this.flushTrigger = flushTrigger;
        this.metrics = metrics;
        this.batcher =
                new Batcher<>(context, new Batcher.Limits<>(2, 1000, question -> question.users.size()), this::read);
    }

    /** @param bulk whether it is for an import or an admin call, which say nothing of how busy the resource is */
    public Future<Map<String, StoredLike>> find(Resource resource, List<String> users, boolean bulk) {
        return database.usable().compose(yes -> batcher.ask(new Question(resource, users, bulk)));
    }

    /** The versions are read first, so that the rows are at least as new as they say. */
    private Future<List<Map<String, StoredLike>>> read(List<Question> questions) {
        Set<Resource> resources = questions.stream().map(Question::resource).collect(Collectors.toSet());
        List<LikeRows.Key> keys = questions.stream()
                .flatMap(question -> question.users.stream().map(user -> new LikeRows.Key(question.resource, user)))
                .distinct()
                .toList();
        metrics.lookedUp(keys.size());
        return Database.promptly(database.read(session -> ResourceRows.tallies(session, resources)
                .compose(tallies -> LikeRows.find(session, keys)
                        .map(likes -> questions.stream()
                                .map(question ->
                                        answer(question, tallies.getOrDefault(question.resource, Tally.NONE), likes))
                                .toList()))));
    }

    private Map<String, StoredLike> answer(Question question, Tally tally, Map<LikeRows.Key, Stance> likes) {
        Map<String, StoredLike> facts = new HashMap<>();
        for (String user : question.users) {
            Stance stance = likes.getOrDefault(new LikeRows.Key(question.resource, user), Stance.NONE);
            facts.put(user, new StoredLike(stance, tally.version()));
            if (!stance.liked() && !question.bulk) {
                countNo(question.resource);
            }
        }
        return facts;
    }

    private void countNo(Resource resource) {
        if (noes.get(resource, first -> new AtomicInteger()).incrementAndGet() % NOES_PER_FILTER == 0) {
            flushTrigger.filter(resource);
        }
    }
}
