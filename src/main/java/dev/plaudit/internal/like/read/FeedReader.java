package dev.plaudit.internal.like.read;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.copy.SummaryCopy;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Query.FirstLikers;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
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
        boolean fresh = query.fresh() || !context.requester().isBackend();
        return page(new LookupQuery(List.of(query.resource()), query.viewer(), null, fresh), context.deadline())
                .read(page -> {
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
        Deadline deadline = context.deadline();
        FirstLikers wanted = query.likers();
        return wanted == null
                ? page(query, deadline).read(FeedPage::toJson)
                : items(query, deadline).compose(items -> firstLikers.add(items, wanted, query.fresh(), context));
    }

    /** With every change that was acknowledged before. */
    public Future<List<Tally>> tallies(List<Resource> resources, Deadline deadline) {
        return page(new LookupQuery(resources, null, null, true), deadline)
                .read(page -> IntStream.range(0, resources.size())
                        .mapToObj(page::tally)
                        .toList());
    }

    /** Without likers. */
    private Future<List<Answers.Item>> items(LookupQuery query, Deadline deadline) {
        return page(query, deadline).read(FeedPage::items);
    }

    private FeedPage page(LookupQuery query, Deadline deadline) {
        return new FeedPage(copy, entries, types, query, deadline);
    }
}
