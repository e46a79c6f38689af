package dev.plaudit.internal.like.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.cache.ReadScripts;
import dev.plaudit.internal.redis.cache.ReadScripts.Question;
import dev.plaudit.internal.redis.cache.ReadScripts.Sighting;
import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.StoredLike;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a resource's tally and the likes of given users, loading and asking MySQL where it must. */
public final class EntryReader {
    private static final int MAX_USERS = 1000;

    /** @param stances one for each user asked about */
    public record Seen(Tally tally, List<Stance> stances) {}

    /** @param known what MySQL has said so far */
    private record Inquiry(Question question, Map<String, StoredLike> known, Deadline deadline) {
        Inquiry knowing(Map<String, StoredLike> found) {
            Map<String, StoredLike> all = new HashMap<>(known);
            all.putAll(found);
            return new Inquiry(question, all, deadline);
        }
    }

    private final Function<Question, Future<Sighting>> primary;
    private final Function<Question, Future<Sighting>> replica;
    private final EntryLoader loader;
    private final StoredLikeLookup facts;
    private final FlushBarrier barrier;

    public EntryReader(RedisStore redis, EntryLoader loader, StoredLikeLookup facts, FlushBarrier barrier) {
        ReadScripts scripts = new ReadScripts(redis);
        // A batch stops at this weight, and its last question has at most MAX_USERS.
        Batcher.Limits<Question> limits = new Batcher.Limits<>(
                2, 1500, question -> Math.max(1, question.users().size()));
        this.primary = redis.batched(Question::resource, limits, questions -> scripts.entries(questions, false));
        this.replica = redis.batched(Question::resource, limits, questions -> scripts.entries(questions, true));
        this.loader = loader;
        this.facts = facts;
        this.barrier = barrier;
    }

    public Future<Seen> read(Resource resource, List<String> users, boolean fresh, Deadline deadline) {
        if (users.size() > MAX_USERS) {
            return Futures.each(Futures.chunks(users, MAX_USERS), some -> read(resource, some, fresh, deadline))
                    .map(parts -> new Seen(
                            parts.get(0).tally,
                            parts.stream()
                                    .flatMap(part -> part.stances.stream())
                                    .toList()));
        }
        Question question = new Question(resource, users);
        return (fresh ? primary : replica)
                .apply(question)
                .compose(sighting -> complete(new Inquiry(question, Map.of(), deadline), sighting, true));
    }

    /** Those of the users, who are at most {@link #MAX_USERS}, whom only MySQL can speak for. */
    public Future<List<String>> unknown(Resource resource, List<String> users) {
        return primary.apply(new Question(resource, users))
                .map(sighting -> sighting.header() == null ? users : unknown(users, sighting));
    }

    private Future<Seen> complete(Inquiry inquiry, Sighting sighting, boolean first) {
        Question question = inquiry.question;
        EntryHeader header = sighting.header();
        if (header != null && !sighting.stances().contains(null)) {
            return succeededFuture(new Seen(header.tally(), sighting.stances()));
        }
        if (inquiry.deadline.hasPassed()) {
            return failedFuture(Marker.recovering());
        }
        if (sighting.presence() == EntryStatus.CLOSED) {
            return barrier.reopening().compose(reopened -> again(inquiry));
        }
        if (header == null || (header.bare() && first)) {
            EntryLoader.Need need = question.users().isEmpty() ? EntryLoader.Need.COUNT : EntryLoader.Need.LIKERS;
            return loader.load(question.resource(), need).compose(loaded -> again(inquiry));
        }
        return facts.find(question.resource(), unknown(question.users(), sighting), false)
                .compose(found -> found.values().stream().allMatch(header::accepts)
                        ? again(inquiry.knowing(found))
                        : barrier.reopening().compose(reopened -> again(inquiry)));
    }

    /** Redis is always read last: a row can be newer than the tally that was read before it. */
    private Future<Seen> again(Inquiry inquiry) {
        return primary.apply(inquiry.question).compose(sighting -> complete(inquiry, filled(inquiry, sighting), false));
    }

    private static List<String> unknown(List<String> users, Sighting sighting) {
        return IntStream.range(0, users.size())
                .filter(u -> sighting.stances().get(u) == null)
                .mapToObj(users::get)
                .toList();
    }

    private static Sighting filled(Inquiry inquiry, Sighting sighting) {
        EntryHeader header = sighting.header();
        if (header == null) {
            return sighting;
        }
        List<@Nullable Stance> stances = new ArrayList<>(sighting.stances());
        for (int u = 0; u < stances.size(); u++) {
            StoredLike fact = inquiry.known.get(inquiry.question.users().get(u));
            if (stances.get(u) == null && fact != null && header.accepts(fact)) {
                stances.set(u, fact.stance());
            }
        }
        return new Sighting(sighting.presence(), header, stances);
    }
}
