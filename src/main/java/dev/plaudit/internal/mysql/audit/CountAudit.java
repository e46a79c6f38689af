package dev.plaudit.internal.mysql.audit;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recounts the like rows of some of one type's resources, and compares the tallies with that. */
public record CountAudit(String type, Ids ids) {

    private static final int MAX_RESOURCES = 500;
    private static final int MAX_LIKES = 100_000;

    /** @param tallies as the like rows have them, for each resource that has a row of either kind */
    public record Result(List<Finding> findings, Map<Resource, Tally> tallies) {}

    /** The next type that has rows in any table that is counted. */
    public static Future<Optional<String>> typeAfter(SqlSession session, String type) {
        String next = "SELECT MIN(type) AS type FROM %s WHERE type > ?";
        String all = Stream.of("#likes", "#resources", "#folded_types")
                .map(next::formatted)
                .collect(Collectors.joining(" UNION "));
        return session.first(
                Sql.of("SELECT type FROM (" + all + ") t WHERE type IS NOT NULL ORDER BY type", type, type, type),
                row -> RowValues.text(row, 0));
    }

    /** A range that is under a second's work, unless one resource alone is more. */
    public static Future<IdRange> nextRange(SqlSession session, String type, String after) {
        return TallyRows.nextRange(session, type, after, MAX_RESOURCES, MAX_LIKES);
    }

    /** Of some resources of one type. */
    public static CountAudit of(List<Resource> resources) {
        return new CountAudit(
                resources.get(0).type(),
                Ids.of(resources.stream().map(Resource::id).toList()));
    }

    /** The session must see one moment, or hold every checkpoint. */
    public Future<Result> run(SqlSession session, int partitions) {
        return ChoiceDamage.find(session, type, ids).compose(damage -> {
            List<String> uncountable =
                    damage.stream().map(each -> each.resource().id()).distinct().toList();
            Ids countable = uncountable.isEmpty()
                    ? ids
                    : (sql, column) -> ids.restrict(sql, column)
                            .add("AND " + column + " NOT")
                            .in(uncountable);
            return recount(session, countable, partitions)
                    .compose(result -> PublicIndexAudit.run(session, type, countable, result.findings)
                            .map(result))
                    .onSuccess(result -> damage.forEach(each -> result.findings.add(
                            each.finding(locked -> of(List.of(each.resource())).mendCounts(locked, partitions)))));
        });
    }

    /** Of one resource. It does nothing while any of its choices is still damaged. */
    private Future<Void> mendCounts(SqlSession session, int partitions) {
        return run(session, partitions)
                .compose(result -> result.tallies.isEmpty()
                        ? Future.succeededFuture()
                        : Futures.sequentially(
                                result.findings, finding -> finding.mend().apply(session)));
    }

    private Future<Result> recount(SqlSession session, Ids countable, int partitions) {
        Sql stored = countable.restrict(Sql.of(ResourceRows.SELECT + " WHERE type = ?", type), "resource_id");
        return CountRows.recount(session, type, countable, Moment.now().startOfDay())
                .compose(counts -> session.list(stored, row -> Map.entry(RowValues.text(row, 1), row))
                        .map(rows -> compare(byResource(counts), Maps.of(rows), partitions)));
    }

    private static Map<String, Map<String, Counts>> byResource(Map<CountKey, Counts> counts) {
        Map<String, Map<String, Counts>> byResource = new HashMap<>();
        counts.forEach((key, each) ->
                byResource.computeIfAbsent(key.id(), id -> new HashMap<>()).merge(key.reaction(), each, Counts::plus));
        return byResource;
    }

    private Result compare(Map<String, Map<String, Counts>> counted, Map<String, Row> stored, int partitions) {
        Set<String> all = new LinkedHashSet<>(stored.keySet());
        all.addAll(counted.keySet());
        Result result = new Result(new ArrayList<>(), new LinkedHashMap<>());
        for (String id : all) {
            Resource resource = new Resource(type, id);
            Row row = stored.get(id);
            Tally tally = tally(counted.getOrDefault(id, Map.of()), row);
            int partition = resource.partition(partitions);
            String expected = describe(
                    tally.count(),
                    requireNonNull(ReactionColumns.encode(tally.reactions())),
                    ReactionColumns.encode(tally.amounts()),
                    partition);
            String found = row == null
                    ? "no row"
                    : describe(
                            row.getLong("like_count"),
                            row.getString("reactions"),
                            row.getString("amounts"),
                            row.getInteger("partition_no"));
            result.tallies.put(resource, tally);
            if (!expected.equals(found)) {
                result.findings.add(new Finding(
                        "count",
                        resource.name(),
                        expected,
                        found,
                        session -> ResourceRows.put(
                                session, Collections.singletonList(ResourceRows.row(resource, partition, tally))),
                        resource));
            }
        }
        return result;
    }

    /** The numbers as counted, and all else as stored, the reactions' order too. */
    private static Tally tally(Map<String, Counts> counted, @Nullable Row row) {
        Tally stored = row == null ? Tally.NONE : ResourceRows.tallyDespiteDamage(row);
        Map<String, Long> users = new LinkedHashMap<>();
        Map<String, Long> amounts = new LinkedHashMap<>();
        Stream.concat(
                        stored.reactions().keySet().stream(),
                        counted.keySet().stream().sorted())
                .forEach(reaction -> {
                    Counts counts = counted.get(reaction);
                    if (counts != null) {
                        users.put(reaction, counts.users());
                        amounts.put(reaction, counts.amount());
                    }
                });
        long likes = counted.values().stream().mapToLong(Counts::likes).sum();
        return new Tally(
                stored.version(), stored.owner(), users, likes, amounts, stored.attributes(), stored.frozenUntil());
    }

    /** The columns are compared as text, since a damaged one may not be JSON. */
    private static String describe(long count, String reactions, @Nullable String amounts, int partition) {
        return count + " " + reactions
                + (amounts == null || amounts.equals(reactions) ? "" : " with amounts " + amounts) + " in partition "
                + partition;
    }
}
