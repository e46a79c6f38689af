package dev.plaudit.internal.auth;

import dev.plaudit.config.Types;
import dev.plaudit.internal.request.Query;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.internal.value.PartlyRefusedFeed;
import dev.plaudit.internal.value.PrivateReactions;
import dev.plaudit.internal.value.RefusedItem;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Liker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts an answer down to what a caller with no key may learn. Every answer to such a caller passes here, on every
 * transport, and a kind of answer that has no rule is not sent at all. The table is in {@code docs/rights.md}.
 */
record Disclosure(Policy policy, Request request) {
    /** These hold only numbers, ids that the caller may reach, owners where it may list likers, and the caller's own likes. */
    private static final Set<Class<?>> SHOWN_WHOLE = Set.of(
            Answers.Receipt.class,
            Answers.Failure.class,
            RefusedItem.class,
            Answers.Ranking.class,
            Answers.OwnerRanking.class,
            Answers.Series.class,
            Liked.class);

    Object cut(Object answer) {
        if (SHOWN_WHOLE.contains(answer.getClass())) {
            return answer;
        }
        if (answer instanceof EncodedJson && request instanceof Query.LookupQuery lookup && lookup.likers() == null) {
            // A feed is joined from summaries that are JSON already, and the viewer's own likes.
            return answer;
        }
        if (answer instanceof Answers.View view) {
            return cut(view);
        }
        if (answer instanceof Answers.Feed feed) {
            return new Answers.Feed(feed.items().stream().map(this::cut).toList(), feed.fresh());
        }
        if (answer instanceof PartlyRefusedFeed feed) {
            return new PartlyRefusedFeed(feed.items().stream().map(this::cut).toList(), feed.fresh());
        }
        if (answer instanceof Answers.Item item) {
            return cut(item);
        }
        if (answer instanceof Answers.Received item) {
            return new Answers.Received(item.summary(), cut(item.summary().type(), item.likers()), item.added());
        }
        if (answer instanceof Answers.Totals own) {
            return new Answers.Totals(
                    own.user(), own.given(), own.received(), own.profile(), own.fresh(), own.score(), null);
        }
        if (answer instanceof Answers.Results batch) {
            return new Answers.Results(batch.results().stream().map(this::cut).toList());
        }
        if (answer instanceof Page<?> page) {
            return new Page<>(cutItems(page.items()), page.next(), page.fresh());
        }
        throw new IllegalStateException("no rule says what an end user may learn from "
                + answer.getClass().getName());
    }

    private Answers.View cut(Answers.View view) {
        boolean namesPeople = policy.maySeeLikers(view.summary().type());
        return new Answers.View(
                view.summary(),
                view.stance(),
                view.user(),
                namesPeople ? view.owner() : null,
                view.fresh(),
                namesPeople ? view.parent() : null,
                null);
    }

    private Answers.Item cut(Answers.Item item) {
        return item.likers() == null
                ? item
                : new Answers.Item(
                        item.summary(),
                        item.stance(),
                        cut(item.summary().type(), item.likers()),
                        item.likersCount(),
                        item.sortValue());
    }

    private List<?> cutItems(List<?> items) {
        return request instanceof Query.LikersQuery likers
                ? cut(
                        likers.resource().type(),
                        items.stream().map(Liker.class::cast).toList())
                : items.stream().map(this::cut).toList();
    }

    /** As if nobody had a private reaction. The readers leave out likes with no other, so that pages stay full. */
    private List<Liker> cut(String typeName, List<Liker> likers) {
        if (!policy.maySeeLikers(typeName)) {
            return List.of();
        }
        Types.Type type = policy.types().get(typeName);
        PrivateReactions hidden = PrivateReactions.of(type.privateReactions());
        boolean showsChosen = type.perUser() > 1 || type.maxAmount() > 1;
        List<Liker> shown = new ArrayList<>();
        for (Liker like : likers) {
            Map<String, Integer> rest = hidden.publicPart(like);
            String earliest = Choices.earliest(rest);
            if (earliest != null) {
                shown.add(new Liker(
                        like.user(),
                        earliest,
                        like.likedAt(),
                        like.profile(),
                        showsChosen ? rest : Choices.unlessPlain(rest)));
            }
        }
        return shown;
    }
}
