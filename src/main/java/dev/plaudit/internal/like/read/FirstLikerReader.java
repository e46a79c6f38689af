package dev.plaudit.internal.like.read;

import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Query.FirstLikers;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Summary;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the first likers, or the friends among them, to the items of a feed page. */
public final class FirstLikerReader {
    private final LikerLists likers;
    private final FriendFinder friends;

    public FirstLikerReader(LikerLists likers, FriendFinder friends) {
        this.likers = likers;
        this.friends = friends;
    }

    private record ItemLikers(Page<Liker> page, @Nullable Integer count) {}

    Future<Answers.Feed> add(List<Answers.Item> items, FirstLikers wanted, boolean fresh, CallContext context) {
        List<Resource> liked = items.stream()
                .map(Answers.Item::summary)
                .filter(summary -> summary.count() > 0)
                .map(Summary::resource)
                .distinct()
                .toList();
        List<String> among = wanted.among();
        ItemLikers none = new ItemLikers(new Page<>(List.of(), null, fresh), among == null ? null : 0);
        Future<List<ItemLikers>> found = among == null
                ? Futures.each(
                        liked, resource -> firstOfAll(new LikersQuery(resource, null, wanted.paging(), fresh), context))
                : friends.find(liked, among, fresh, context.deadline())
                        .compose(all -> Futures.each(
                                liked,
                                resource -> firstAmong(
                                        new LikersQuery(resource, null, wanted.paging(), fresh),
                                        all.getOrDefault(resource, List.of()),
                                        context)));
        return found.map(lists -> new Answers.Feed(
                items.stream()
                        .map(item -> {
                            int at = liked.indexOf(item.summary().resource());
                            ItemLikers own = at < 0 ? none : lists.get(at);
                            return new Answers.Item(item.summary(), item.stance(), own.page.items(), own.count, null);
                        })
                        .toList(),
                fresh && lists.stream().allMatch(list -> list.page.fresh())));
    }

    /** One resource that is being indexed does not fail the page. */
    private Future<ItemLikers> firstOfAll(LikersQuery query, CallContext context) {
        return likers.pageUnlessIndexing(query, context)
                .map(page -> new ItemLikers(page.orElse(new Page<>(List.of(), null, false)), null));
    }

    private Future<ItemLikers> firstAmong(LikersQuery query, List<Liker> friendsLikes, CallContext context) {
        Paging paging = query.paging();
        List<Liker> sorted = friendsLikes.stream()
                .filter(likers.hiddenFrom(context.requester(), query.resource())::isPublic)
                .sorted(Comparator.comparing(Liker::position, paging.order().comparator()))
                .toList();
        return likers.withProfiles(
                        query.resource(), paging.cut(sorted, Liker::position, query.fresh()), context.deadline())
                .map(page -> new ItemLikers(page, sorted.size()));
    }
}
