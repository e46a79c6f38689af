package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.request.Query.FirstLikers;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Page;
import dev.plaudit.internal.value.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts and "did I like it", for one resource or a page of them. */
public final class FeedReader {
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    private final EntryReader entries;
    private final LikerLists likers;

    public FeedReader(EntryReader entries, LikerLists likers) {
        this.entries = entries;
        this.likers = likers;
    }

    public Future<Answers.View> one(SummaryQuery query) {
        return entries.read(query.resource(), listOf(query.viewer()), query.fresh(), Deadline.after(TIMEOUT))
                .map(seen -> new Answers.View(
                        seen.tally().summary(query.resource()),
                        stance(seen),
                        query.namesUser() ? query.viewer() : null,
                        query.namesUser() ? null : seen.tally().owner(),
                        query.fresh()));
    }

    public Future<Page<Liker>> likers(LikersQuery query) {
        return likers.page(query.resource(), query.paging(), query.fresh(), Deadline.after(TIMEOUT));
    }

    public Future<Answers.Feed> lookup(LookupQuery query) {
        Deadline deadline = Deadline.after(TIMEOUT);
        List<String> viewer = listOf(query.viewer());
        Future<List<Answers.Item>> items = Futures.each(
                query.resources(),
                resource -> entries.read(resource, viewer, query.fresh(), deadline)
                        .map(seen -> new Answers.Item(seen.tally().summary(resource), stance(seen), null, null)));
        FirstLikers wanted = query.likers();
        if (wanted == null) {
            return items.map(found -> new Answers.Feed(found, query.fresh()));
        }
        return items.compose(found -> Futures.each(found, item -> firstLikers(item, wanted, query.fresh(), deadline)))
                .map(parts -> new Answers.Feed(
                        parts.stream().flatMap(part -> part.items().stream()).toList(),
                        query.fresh() && parts.stream().allMatch(Answers.Feed::fresh)));
    }

    /** A feed of one item. */
    private Future<Answers.Feed> firstLikers(Answers.Item item, FirstLikers wanted, boolean fresh, Deadline deadline) {
        Resource resource = item.summary().resource();
        Paging paging = wanted.paging();
        if (item.summary().count() == 0) {
            return succeededFuture(with(item, new Page<>(List.of(), null, fresh), wanted.among() == null ? null : 0));
        }
        if (wanted.among() == null) {
            return likers.page(resource, paging, fresh, deadline).map(page -> with(item, page, null));
        }
        List<String> friends = wanted.among().stream().distinct().toList();
        return entries.read(resource, friends, fresh, deadline).compose(seen -> {
            List<Liker> liking = IntStream.range(0, friends.size())
                    .filter(f -> seen.stances().get(f).liked())
                    .mapToObj(f -> seen.stances().get(f).by(friends.get(f)))
                    .sorted(Comparator.comparing(Liker::position, paging.order().comparator()))
                    .toList();
            return likers.withProfiles(paging.cut(liking, Liker::position, fresh), deadline)
                    .map(page -> with(item, page, liking.size()));
        });
    }

    private static Answers.Feed with(Answers.Item item, Page<Liker> page, @Nullable Integer count) {
        return new Answers.Feed(
                List.of(new Answers.Item(item.summary(), item.stance(), page.items(), count)), page.fresh());
    }

    private static @Nullable Stance stance(EntryReader.Seen seen) {
        return seen.stances().isEmpty() ? null : seen.stances().get(0);
    }

    private static List<String> listOf(@Nullable String viewer) {
        return viewer == null ? List.of() : List.of(viewer);
    }
}
