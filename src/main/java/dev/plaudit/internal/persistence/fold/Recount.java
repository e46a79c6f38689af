package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.RankingRows;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Compares the folded rows of a range of resources with what {@code likes} and {@code resources} say, and can write the
 * difference. That serves an upgrade, a change of weights and {@code verify} alike. The transaction must have folded all
 * of the log that it sees.
 */
final class Recount {

    private static final int RESOURCES_PER_SLICE = 4000;
    private static final int LIKES_PER_SLICE = 50_000;

    private final TypeTables tables;
    private final SqlSession session;
    private final IdRange range;
    private final boolean repair;
    private final Moment midnight = CountRows.firstHour();
    private final List<Answers.Difference> differences = new ArrayList<>();

    Recount(TypeTables tables, IdRange range, boolean repair) {
        this.tables = tables;
        this.session = tables.session;
        this.range = range;
        this.repair = repair;
    }

    /** Takes the next slice of the type's recount, if one is under way. */
    static Future<Void> continueFor(TypeTables tables) {
        String after = tables.type().recountedTo();
        if (after == null) {
            return succeededFuture();
        }
        return TallyRows.nextRange(tables.session, tables.name, after, RESOURCES_PER_SLICE, LIKES_PER_SLICE)
                .compose(range -> {
                    // Set first, since the recount starts over if it finds that the type is not plain.
                    tables.change(type -> type.withRecountedTo(range.upTo()));
                    return new Recount(tables, range, true).run();
                })
                .mapEmpty();
    }

    Future<List<Answers.Difference>> run() {
        return TallyRows.read(session, tables.name, range)
                .compose(tallies -> RankingRows.read(session, tables.name, range)
                        .compose(ranked ->
                                counts(tallies, RankingRows.owners(ranked)).compose(done -> rankings(tallies, ranked))))
                .compose(done -> new TopListUpdater(tables).offerRange(range))
                .onSuccess(
                        misplaced -> misplaced.forEach(id -> report("top", id, "its place by its counts", "another")))
                .map(differences);
    }

    /** What must be added to the stored counts to make them the expected ones, each noted as a difference. */
    static Map<CountKey, Counts> compare(
            Map<CountKey, Counts> expected,
            Map<CountKey, Counts> stored,
            boolean repair,
            List<Answers.Difference> differences) {
        Map<CountKey, Counts> missing = new HashMap<>(expected);
        stored.forEach((key, counts) -> missing.merge(key, counts.times(-1), Counts::plus));
        missing.values().removeIf(Counts.ZERO::equals);
        missing.keySet().stream()
                .limit(Folder.MAX_DIFFERENCES)
                .forEach(key -> differences.add(new Answers.Difference(
                        "hourly",
                        (key.ofOwner() ? "owner " + key.id() + " in " + key.type() : key.type() + ":" + key.id())
                                + " at " + key.start(),
                        expected.getOrDefault(key, Counts.ZERO).toString(),
                        stored.getOrDefault(key, Counts.ZERO).toString(),
                        repair)));
        return missing;
    }

    private Future<Void> counts(Map<String, Tally> tallies, Map<String, String> creditedOwners) {
        return CountRows.recount(session, tables.name, range, midnight)
                .compose(expected -> CountRows.read(session, false, List.of(tables.name), range, midnight)
                        .compose(stored -> {
                            tables.checkPlain(expected, tallies.values());
                            Map<CountKey, Counts> gains = compare(expected, stored, repair, differences);
                            stored.forEach(
                                    (key, counts) -> key.credit(creditedOwners.get(key.id()), counts.times(-1), gains));
                            expected.forEach((key, counts) -> key.credit(
                                    tallies.getOrDefault(key.id(), Tally.NONE).owner(), counts, gains));
                            return repair ? CountRows.add(session, gains) : succeededFuture();
                        }));
    }

    private Future<Void> rankings(Map<String, Tally> tallies, List<RankingRows.Member> ranked) {
        Map<String, List<RankingRows.Member>> stored =
                ranked.stream().collect(Collectors.groupingBy(RankingRows.Member::id));
        Set<String> ids = new TreeSet<>(tallies.keySet());
        ids.addAll(stored.keySet());
        List<String> wrong = new ArrayList<>();
        List<RankingRows.Member> replacements = new ArrayList<>();
        for (String id : ids) {
            Tally tally = tallies.getOrDefault(id, Tally.NONE);
            List<RankingRows.Member> expected = RankingRows.members(tables.type(), id, tally.owner(), tally);
            List<RankingRows.Member> found = stored.getOrDefault(id, List.of());
            if (!expected.equals(found)) {
                report("ranking", id, expected, found);
                wrong.add(id);
                replacements.addAll(expected);
            }
        }
        return repair ? RankingRows.replace(session, tables.name, wrong, replacements) : succeededFuture();
    }

    private void report(String kind, String id, Object expected, Object found) {
        if (differences.size() < Folder.MAX_DIFFERENCES) {
            differences.add(new Answers.Difference(
                    kind, tables.name + ":" + id, expected.toString(), found.toString(), repair));
        }
    }
}
