package dev.plaudit.internal.like.read;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.copy.SummaryCopy;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Query.FirstLikers;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.PartlyRefusedFeed;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Counts and "did I like it", for one resource or a page of them. */
public final class FeedReader {
    private final SummaryCopy copy;
    private final EntryReader entries;
    private final FirstLikerReader firstLikers;
    private final TypeCatalog types;

    public FeedReader(SummaryCopy copy, EntryReader entries, FirstLikerReader firstLikers, TypeCatalog types) {
        this.copy = copy;
        this.entries = entries;
        this.firstLikers = firstLikers;
        this.types = types;
    }

    public Future<Answers.View> one(SummaryQuery query, CallContext context) {
        return page(new LookupQuery(List.of(query.resource()), query.viewer(), null, query.fresh()), context)
                .read()
                .map(page -> {
                    Answers.Item item = page.item(0);
                    Tally tally = page.tally(0);
                    Problem refusal = context.requester().refusal(tally.attributes());
                    if (refusal != null) {
                        throw refusal;
                    }
                    return query.namesUser()
                            ? new Answers.View(
                                    item.summary(), item.stance(), query.viewer(), null, query.fresh(), null, null)
                            : new Answers.View(
                                    item.summary(),
                                    item.stance(),
                                    null,
                                    tally.owner(),
                                    query.fresh(),
                                    tally.attributes().parent(),
                                    tally.attributes().scope());
                });
    }

    public Future<?> lookup(LookupQuery query, CallContext context) {
        FirstLikers wanted = query.likers();
        if (wanted == null) {
            return page(query, context).readJson();
        }
        return page(query, context).read().compose(page -> {
            List<Integer> places =
                    IntStream.range(0, query.resources().size()).boxed().toList();
            List<Answers.Item> allowed = places.stream()
                    .filter(i -> page.refusal(i) == null)
                    .map(page::item)
                    .toList();
            return firstLikers.add(allowed, wanted, query.fresh(), context).map(feed -> {
                Iterator<Answers.Item> next = feed.items().iterator();
                return allowed.size() == places.size()
                        ? feed
                        : new PartlyRefusedFeed(
                                places.stream()
                                        .map(i -> Objects.<Object>requireNonNullElseGet(page.refusal(i), next::next))
                                        .toList(),
                                feed.fresh());
            });
        });
    }

    /** With every change that was acknowledged before. */
    public Future<List<Tally>> tallies(List<Resource> resources, Deadline deadline) {
        return page(new LookupQuery(resources, null, null, true), new CallContext(deadline, Requester.BACKEND))
                .read()
                .map(page -> IntStream.range(0, resources.size())
                        .mapToObj(page::tally)
                        .toList());
    }

    private FeedPage page(LookupQuery query, CallContext context) {
        return new FeedPage(copy, entries, types, query, context);
    }
}
