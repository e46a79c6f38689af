package dev.plaudit.internal.like.read;

import dev.plaudit.internal.request.Query.FirstLikers;
import dev.plaudit.internal.runtime.Deadline;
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

    Future<Answers.Feed> add(List<Answers.Item> items, FirstLikers wanted, boolean fresh, Deadline deadline) {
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
                        liked,
                        resource -> likers.page(resource, wanted.paging(), fresh, deadline)
                                .map(page -> new ItemLikers(page, null)))
                : friends.find(liked, among, fresh, deadline)
                        .compose(all -> Futures.each(
                                liked,
                                resource -> first(
                                        resource,
                                        all.getOrDefault(resource, List.of()),
                                        wanted.paging(),
                                        fresh,
                                        deadline)));
        return found.map(lists -> new Answers.Feed(
                items.stream()
                        .map(item -> {
                            int at = liked.indexOf(item.summary().resource());
                            ItemLikers own = at < 0 ? none : lists.get(at);
                            return new Answers.Item(item.summary(), item.stance(), own.page.items(), own.count);
                        })
                        .toList(),
                fresh && lists.stream().allMatch(list -> list.page.fresh())));
    }

    private Future<ItemLikers> first(
            Resource resource, List<Liker> all, Paging paging, boolean fresh, Deadline deadline) {
        List<Liker> sorted = all.stream()
                .sorted(Comparator.comparing(Liker::position, paging.order().comparator()))
                .toList();
        return likers.withProfiles(resource, paging.cut(sorted, Liker::position, fresh), deadline)
                .map(page -> new ItemLikers(page, all.size()));
    }
}
