package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the fold knows of one type. Its row is written only under the fold's lock, and its times are MySQL's.
 *
 * @param scoring what the stored scores were worked out with, which a node's settings may differ from
 * @param plain whether every like has had the one listed reaction and a score of 1, and no resource a parent or a base.
 *     Such a type needs no lists by score or reaction, and the log alone says which of its resources can matter.
 * @param recount null if none is under way
 * @param dueAt when a scan or a recount next has work to do
 * @param disputedAt since when a node has wanted another scoring with no node wanting this one
 */
public record FoldedType(
        String name,
        Scoring scoring,
        boolean plain,
        Set<OnDemand> asked,
        @Nullable RecountState recount,
        Moment dueAt,
        @Nullable Moment disputedAt) {
    private static final String COLUMNS = "type, settings, plain, asked, stale, recounted_to, due_at, disputed_at";

    /** What is not to be relied on until a recount has passed every resource. */
    public enum Stale {
        /** The counts by hour and day, and all else. Only for this does a recount read the likes. */
        COUNTS,
        /** All that depends on the weights. */
        SCORES,
        SORTS,
        TYPE_RANKING
    }

    /** @param reached the last id that it has passed */
    public record RecountState(Set<Stale> stale, String reached) {}

    /** A type that has had no change before. */
    public static FoldedType fresh(String name, Scoring scoring, Moment now) {
        return new FoldedType(name, scoring, allowsPlain(scoring), Set.of(), null, now, null);
    }

    /**
     * @param names null for all
     * @param types for the rows that the migration made, which have no scoring yet
     */
    public static Future<List<FoldedType>> named(SqlSession session, @Nullable List<String> names, TypeCatalog types) {
        String select = "SELECT " + COLUMNS + " FROM #folded_types";
        return names == null
                ? session.list(Sql.of(select), row -> of(row, types))
                : session.listBy(names, some -> Sql.of(select + " WHERE type").in(some), row -> of(row, types));
    }

    public static Future<Optional<FoldedType>> find(SqlSession session, String name, TypeCatalog types) {
        return named(session, List.of(name), types).map(found -> found.stream().findFirst());
    }

    public static Future<List<String>> names(SqlSession session) {
        return session.list(Sql.of("SELECT type FROM #folded_types"), row -> RowValues.text(row, 0));
    }

    public static Future<Void> makeDue(SqlSession session, String name) {
        return session.run(Sql.of("UPDATE #folded_types SET due_at = UTC_TIMESTAMP(6) WHERE type = ?", name))
                .mapEmpty();
    }

    public Future<Void> save(SqlSession session) {
        return session.insert(
                "#folded_types (" + COLUMNS + ")",
                Collections.singletonList(SqlSession.row(
                        name,
                        Json.encode(scoring),
                        plain ? 1 : 0,
                        encode(asked),
                        recount == null ? "" : encode(recount.stale),
                        recount == null ? null : recount.reached,
                        dueAt,
                        disputedAt)),
                "settings = VALUES(settings), plain = VALUES(plain), asked = VALUES(asked), stale = VALUES(stale),"
                        + " recounted_to = VALUES(recounted_to), due_at = VALUES(due_at), disputed_at = VALUES(disputed_at)");
    }

    /** Whether no recount is under way for that part, nor for the counts. */
    public boolean has(Stale part) {
        return recount == null || !(recount.stale.contains(part) || recount.stale.contains(Stale.COUNTS));
    }

    /** Whether the stored scores are those that a node with these settings would work out. */
    public boolean hasScores(Scoring wanted) {
        return has(Stale.SCORES) && scoring.weighsAs(wanted);
    }

    /** Whether a ranking is complete, and in the order that a node with these settings would work out. */
    public boolean hasRanking(Group group, RankBy by, Scoring wanted) {
        if (by.isSort()) {
            return hasScores(wanted)
                    && has(Stale.SORTS)
                    && scoring.sorts().contains(by)
                    && (by != RankBy.RATING || scoring.stars() == wanted.stars());
        }
        boolean isKept =
                !group.equals(Group.WHOLE_TYPE) || (asked.contains(OnDemand.TYPE_RANKING) && has(Stale.TYPE_RANKING));
        return isKept && (by == RankBy.SCORE ? hasScores(wanted) : has(Stale.COUNTS));
    }

    /** Whether a resource with neither an owner nor a parent has a rank that its likes change. */
    public boolean ranksEveryResource() {
        return asked.contains(OnDemand.TYPE_RANKING) || !scoring.sorts().isEmpty();
    }

    /** Starts the recount, or starts it over. */
    public FoldedType withStale(Stale part) {
        Set<Stale> stale = EnumSet.of(part);
        if (recount != null) {
            stale.addAll(recount.stale);
        }
        return withRecount(new RecountState(stale, ""));
    }

    /** @param id null once the recount has passed the last resource */
    public FoldedType withRecountedTo(@Nullable String id) {
        return withRecount(recount == null || id == null ? null : new RecountState(recount.stale, id));
    }

    public FoldedType withAsked(OnDemand part) {
        Set<OnDemand> all = EnumSet.of(part);
        all.addAll(asked);
        FoldedType type = new FoldedType(name, scoring, plain, all, recount, dueAt, disputedAt);
        return part == OnDemand.TYPE_RANKING && !asked.contains(part) ? type.withStale(Stale.TYPE_RANKING) : type;
    }

    public FoldedType withDueAt(Moment time) {
        return new FoldedType(name, scoring, plain, asked, recount, time, disputedAt);
    }

    public FoldedType withDisputedAt(@Nullable Moment time) {
        return new FoldedType(name, scoring, plain, asked, recount, dueAt, time);
    }

    /** Rankings hold no scores while a type is plain, so a recount fills them in. */
    public FoldedType notPlain() {
        return plain
                ? new FoldedType(name, scoring, false, asked, recount, dueAt, disputedAt).withStale(Stale.SCORES)
                : this;
    }

    public FoldedType rescored(Scoring other) {
        return new FoldedType(name, other, plain && allowsPlain(other), asked, recount, dueAt, null)
                .withStale(scoring.weighsAs(other) ? Stale.SORTS : Stale.SCORES);
    }

    private FoldedType withRecount(@Nullable RecountState state) {
        return new FoldedType(name, scoring, plain, asked, state, dueAt, disputedAt);
    }

    private static boolean allowsPlain(Scoring scoring) {
        return scoring.reactions().size() == 1 && scoring.weights().isEmpty();
    }

    private static FoldedType of(Row row, TypeCatalog types) {
        String name = RowValues.text(row, 0);
        Scoring scoring = row.getValue(1) == null
                ? Scoring.of(types.of(name))
                : Json.decodeValue(row.getBuffer(1), Scoring.class);
        return new FoldedType(
                name,
                scoring,
                row.getInteger(2) == 1 && allowsPlain(scoring),
                decode(RowValues.text(row, 3), OnDemand::valueOf),
                row.getValue(5) == null
                        ? null
                        : new RecountState(decode(RowValues.text(row, 4), Stale::valueOf), RowValues.text(row, 5)),
                RowValues.time(row, 6),
                RowValues.optionalTime(row, 7));
    }

    private static String encode(Set<? extends Enum<?>> parts) {
        return parts.stream().map(Enum::name).sorted().collect(Collectors.joining(","));
    }

    private static <E> Set<E> decode(String names, Function<String, E> named) {
        return Stream.of(names.split(",", -1))
                .filter(each -> !each.isEmpty())
                .map(named)
                .collect(Collectors.toSet());
    }
}
