package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.FigureRows;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.ranking.TopList;
import dev.plaudit.internal.mysql.ranking.TopListRows;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.internal.value.query.TopWindow;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One type's row and top lists, read once for a transaction. One that holds the fold's lock saves them at its end. */
final class TypeTables {
    /** A list for the next hour is scanned this long into the hour before, when no node still reads the last hour's. */
    private static final Duration RENEWAL_DELAY = Duration.ofMinutes(5);

    private static final Duration HOUR = Duration.ofHours(1);

    final SqlSession session;
    final Moment now;
    final String name;
    private final TopListRows lists;
    private final @Nullable FoldedType stored;
    private FoldedType type;

    private TypeTables(FoldSession fold, String name, @Nullable FoldedType stored, TopListRows lists) {
        this.session = fold.session();
        this.now = fold.now();
        this.name = name;
        this.stored = stored;
        this.type = stored != null
                ? stored
                : FoldedType.fresh(name, Scoring.of(fold.types().of(name)), now);
        this.lists = lists;
        if (stored == null) {
            // A new type has nothing for a scan to find.
            renewLists();
            lists.all().forEach(list -> list.scanned(new IdRange("", null)));
        }
    }

    static <T> Future<T> update(FoldSession fold, String name, Function<TypeTables, Future<T>> work) {
        return load(fold, name)
                .compose(tables ->
                        work.apply(tables).compose(result -> tables.save().map(result)));
    }

    static Future<TypeTables> load(FoldSession fold, String name) {
        return FoldedType.find(fold.session(), name, fold.types())
                .compose(found -> TopListRows.load(fold.session(), name)
                        .map(lists -> new TypeTables(fold, name, found.orElse(null), lists)));
    }

    /** Work is never put off past the next renewal, so a later time is from a clock that has been set back since. */
    static boolean isDue(FoldedType type, Moment now) {
        return type.dueAt().micros() <= now.micros()
                || type.dueAt().micros() > nextRenewal(now).micros();
    }

    FoldedType type() {
        return type;
    }

    Collection<TopList> lists() {
        return lists.all();
    }

    FigureRows figures(boolean ofOwners) {
        return new FigureRows(session, name, type.scoring(), ofOwners);
    }

    void change(UnaryOperator<FoldedType> change) {
        type = change.apply(type);
    }

    /** Ends the type's being plain if these counts or tallies are not those of plain likes. */
    void checkPlain(Map<CountKey, Counts> counts, Collection<Tally> tallies) {
        String listed = type.scoring().reactions().get(0);
        boolean plain = counts.entrySet().stream()
                        .allMatch(each -> each.getKey().reaction().equals(listed)
                                && each.getValue().amount() == each.getValue().users())
                && tallies.stream().map(Tally::attributes).allMatch(set -> set.parent() == null && set.base() == null);
        if (!plain) {
            type = type.notPlain();
        }
    }

    Future<Void> save() {
        renewLists();
        lists.all().forEach(TopList::refillIfShort);
        boolean hasWork = type.recount() != null || lists.all().stream().anyMatch(list -> list.scan() != null);
        if (!hasWork) {
            type = type.withDueAt(nextRenewal(now));
        } else if (type.dueAt().micros() > now.micros()) {
            type = type.withDueAt(now);
        }
        return lists.save().compose(saved -> type.equals(stored) ? succeededFuture() : type.save(session));
    }

    private static Moment nextRenewal(Moment now) {
        return now.minus(RENEWAL_DELAY).startOfHour().plus(HOUR).plus(RENEWAL_DELAY);
    }

    /** Each window has its list for this hour and for the next, so that it is ready when the window moves. */
    private void renewLists() {
        List<String> measures = new ArrayList<>(List.of(TopList.ListKey.LIKES));
        if (!type.plain()) {
            measures.add(TopList.ListKey.SCORE);
            type.scoring().reactions().forEach(reaction -> measures.add(TopList.ListKey.measureOf(reaction)));
        }
        Moment time = now.minus(RENEWAL_DELAY);
        Set<TopList.ListKey> wanted = new HashSet<>();
        for (TopWindow window : TopWindow.values()) {
            for (Moment since : List.of(window.start(time), window.start(time.plus(HOUR)))) {
                for (String measure : measures) {
                    wanted.add(new TopList.ListKey(since, measure, false));
                    if (type.asked().contains(OnDemand.OWNER_LISTS)) {
                        wanted.add(new TopList.ListKey(since, measure, true));
                    }
                }
            }
        }
        lists.keep(wanted);
    }
}
