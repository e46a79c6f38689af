package dev.plaudit.like;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Page;
import dev.plaudit.model.Paging;
import dev.plaudit.model.Query;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts and "did I like it", for one resource or a page of them. */
final class Feeds {
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private final Entries entries;
    private final Likers likers;

    Feeds(Entries entries, Likers likers) {
        this.entries = entries;
        this.likers = likers;
    }

    Future<Answers.View> one(Query.One query) {
        return entries.read(query.resource(), listOf(query.viewer()), query.fresh(), Deadline.after(PATIENCE))
                .map(seen -> new Answers.View(
                        seen.tally().summary(query.resource()),
                        stance(seen),
                        query.namesUser() ? query.viewer() : null,
                        query.namesUser() ? null : seen.tally().owner(),
                        query.fresh()));
    }

    Future<Page<Liker>> likers(Query.Likers query) {
        return likers.page(query.resource(), query.paging(), query.fresh(), Deadline.after(PATIENCE));
    }

    Future<Answers.Feed> lookup(Query.Lookup query) {
        Deadline deadline = Deadline.after(PATIENCE);
        List<String> viewer = listOf(query.viewer());
        Future<List<Answers.Item>> items = Futures.each(
                query.resources(),
                resource -> entries.read(resource, viewer, query.fresh(), deadline)
                        .map(seen -> new Answers.Item(seen.tally().summary(resource), stance(seen), null, null)));
        Query.FirstLikers wanted = query.likers();
        if (wanted == null) {
            return items.map(found -> new Answers.Feed(found, query.fresh()));
        }
        return items.compose(found -> Futures.each(found, item -> firstLikers(item, wanted, query.fresh(), deadline)))
                .map(parts -> new Answers.Feed(
                        parts.stream().flatMap(part -> part.items().stream()).toList(),
                        query.fresh() && parts.stream().allMatch(Answers.Feed::fresh)));
    }

    /** A feed of one item. */
    private Future<Answers.Feed> firstLikers(
            Answers.Item item, Query.FirstLikers wanted, boolean fresh, Deadline deadline) {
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

    private static @Nullable Stance stance(Entries.Seen seen) {
        return seen.stances().isEmpty() ? null : seen.stances().get(0);
    }

    private static List<String> listOf(@Nullable String viewer) {
        return viewer == null ? List.of() : List.of(viewer);
    }
}
