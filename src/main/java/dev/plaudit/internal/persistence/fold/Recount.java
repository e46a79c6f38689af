package dev.plaudit.internal.persistence.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares the folded rows of a range of ids with what {@code likes} and {@code resources} say, and can write the difference. That
 * serves an upgrade, a change of settings and {@code verify} alike. The transaction must have folded all of the log that it sees.
 */
final class Recount {
    private static final int RESOURCES_PER_SLICE = 2000;
    private static final int LIKES_PER_SLICE = 50_000;

    private final TypeTables tables;
    private final SqlSession session;
    private final IdRange range;
    private final boolean repair;
    private final Moment midnight;
    private final List<Answers.Difference> differences = new ArrayList<>();

    Recount(TypeTables tables, IdRange range, boolean repair) {
        this.tables = tables;
        this.session = tables.session;
        this.range = range;
        this.repair = repair;
        this.midnight = CountRows.firstHour(tables.now);
    }

    /** Takes the next slice of the type's recount, if one is under way. */
    static Future<Void> continueFor(TypeTables tables) {
        FoldedType.RecountState state = tables.type().recount();
        if (state == null) {
            return succeededFuture();
        }
        boolean readsLikes = !tables.type().has(FoldedType.Stale.COUNTS);
        return TallyRows.nextRange(
                        tables.session,
                        tables.name,
                        state.reached(),
                        RESOURCES_PER_SLICE,
                        readsLikes ? LIKES_PER_SLICE : Long.MAX_VALUE)
                .compose(range -> {
                    // Set first, since the recount starts over if it finds that the type is not plain.
                    tables.change(type -> type.withRecountedTo(range.upTo()));
                    Recount recount = new Recount(tables, range, true);
                    return readsLikes ? recount.ofResources().mapEmpty() : recount.rankings(Map.of());
                });
    }

    /** Their counts, their rankings and their places in the top lists. */
    Future<List<Answers.Difference>> ofResources() {
        return CountRows.recount(session, tables.name, range, midnight)
                .onSuccess(expected -> tables.checkPlain(expected, List.of()))
                .compose(expected -> counts(false, expected))
                .compose(this::rankings)
                .compose(done -> topLists(false));
    }

    /** Their counts, which are the sums of their resources', and their places in the top lists. */
    Future<List<Answers.Difference>> ofOwners() {
        return CountRows.recountOwners(session, tables.name, range, midnight)
                .compose(expected -> counts(true, expected))
                .compose(done -> topLists(true));
    }

    /** Answers with what the stored counts lacked. */
    private Future<Map<CountKey, Counts>> counts(boolean ofOwners, Map<CountKey, Counts> expected) {
        return CountRows.read(session, ofOwners, List.of(tables.name), range, midnight)
                .compose(stored -> {
                    Map<CountKey, Counts> missing = new HashMap<>(expected);
                    stored.forEach((key, counts) -> missing.merge(key, counts.times(-1), Counts::plus));
                    missing.values().removeIf(Counts.ZERO::equals);
                    missing.keySet().stream()
                            .limit(Folder.MAX_DIFFERENCES)
                            .forEach(key -> report(
                                    "hourly",
                                    subject(ofOwners, key.id()) + " at " + key.start(),
                                    expected.getOrDefault(key, Counts.ZERO),
                                    stored.getOrDefault(key, Counts.ZERO)));
                    return repair ? CountRows.add(session, missing, tables.now).map(missing) : succeededFuture(missing);
                });
    }

    private Future<Void> rankings(Map<CountKey, Counts> gains) {
        RankingUpdater updater = new RankingUpdater(tables, repair);
        return TallyRows.read(session, tables.name, range)
                .onSuccess(tallies -> tables.checkPlain(Map.of(), tallies.values()))
                .compose(tallies -> updater.update(range, tallies, gains, stored -> null))
                .onSuccess(changes -> changes.forEach(
                        row -> report("ranking", subject(false, row.id()), row.expected(), row.found())))
                .compose(changes -> repair ? updater.finish() : succeededFuture());
    }

    private Future<List<Answers.Difference>> topLists(boolean ofOwners) {
        return new TopListUpdater(tables, ofOwners)
                .offerRange(range)
                .onSuccess(misplaced -> misplaced.forEach(
                        id -> report("top", subject(ofOwners, id), "its place by its counts", "another")))
                .map(differences);
    }

    private String subject(boolean ofOwner, String id) {
        return ofOwner ? "owner " + id + " in " + tables.name : tables.name + ":" + id;
    }

    private void report(String kind, String subject, @Nullable Object expected, @Nullable Object found) {
        if (differences.size() < Folder.MAX_DIFFERENCES) {
            differences.add(new Answers.Difference(
                    kind, subject, Objects.toString(expected, "no row"), Objects.toString(found, "no row"), repair));
        }
    }
}
