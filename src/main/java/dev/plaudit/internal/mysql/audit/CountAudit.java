package dev.plaudit.internal.mysql.audit;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.TopRows;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.TopWindow;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recounts the like rows of a range of one type's ids, and holds the tallies and the hourly counts against that.
 *
 * @param upTo the last id in the range, or null if it has no end
 * @param only the ids to look at; empty for the whole range
 */
public record CountAudit(
        String type, String after, @Nullable String upTo, List<String> only) {
    private static final int MAX_RESOURCES = 500;
    private static final int MAX_LIKES = 200_000;
    private static final long HOUR_MICROS = 3_600_000_000L;

    /** @param tallies as the like rows have them, for each resource that has a row of either kind */
    public record Result(List<Finding> findings, Map<Resource, Tally> tallies) {}

    private record Stored(long version, @Nullable String owner, String reactions, long count, int partition) {}

    private record Group(Resource resource, String reaction, int hour, long likes) {}

    /** The next type that has rows in any table that is counted. */
    public static Future<Optional<String>> typeAfter(SqlSession session, String type) {
        String next = "SELECT MIN(type) AS type FROM %s WHERE type > ?";
        String all = Stream.of("#likes", "#resources", "#hourly_counts")
                .map(next::formatted)
                .collect(Collectors.joining(" UNION "));
        return session.list(
                        Sql.of(
                                "SELECT type FROM (" + all + ") t WHERE type IS NOT NULL ORDER BY type",
                                type,
                                type,
                                type),
                        row -> RowValues.text(row, 0))
                .map(types -> types.stream().findFirst());
    }

    /** Of some resources of one type. */
    public static CountAudit of(List<Resource> resources) {
        return new CountAudit(
                resources.get(0).type(),
                "",
                null,
                resources.stream().map(Resource::id).toList());
    }

    /** A range that is about a second's work. */
    public static Future<CountAudit> next(SqlSession session, String type, String after) {
        Sql sql = Sql.of(
                "SELECT resource_id, like_count FROM #resources WHERE type = ? AND resource_id > ? ORDER BY resource_id LIMIT ?",
                type,
                after,
                MAX_RESOURCES);
        return session.list(sql, row -> Map.entry(RowValues.text(row, 0), row.getLong(1)))
                .map(rows -> {
                    long likes = 0;
                    for (int r = 0; r < rows.size(); r++) {
                        likes += rows.get(r).getValue();
                        if (likes >= MAX_LIKES || r + 1 == MAX_RESOURCES) {
                            return new CountAudit(type, after, rows.get(r).getKey(), List.of());
                        }
                    }
                    return new CountAudit(type, after, null, List.of());
                });
    }

    /** The session must see one moment, or hold every checkpoint. */
    public Future<Result> run(SqlSession session, int partitions) {
        Moment start = TopWindow.WEEK.start(Moment.now());
        return groups(session, start)
                .compose(groups -> stored(session)
                        .compose(stored -> hourly(session, start).map(hourly -> {
                            Map<Resource, Tally> tallies = recount(groups, stored);
                            List<Finding> findings = new ArrayList<>();
                            tallies.forEach((resource, tally) -> compare(
                                    resource, resource.partition(partitions), tally, stored.get(resource), findings));
                            compareHours(groups, hourly, start, findings);
                            return new Result(findings, tallies);
                        })));
    }

    private static Map<Resource, Tally> recount(List<Group> groups, Map<Resource, Stored> stored) {
        Map<Resource, Tally> tallies = new LinkedHashMap<>();
        stored.forEach((resource, row) -> tallies.put(resource, new Tally(row.version, row.owner, new TreeMap<>())));
        for (Group group : groups) {
            tallies.computeIfAbsent(group.resource, orphan -> new Tally(0, null, new TreeMap<>()))
                    .reactions()
                    .merge(group.reaction, group.likes, Long::sum);
        }
        tallies.replaceAll((resource, tally) -> new Tally(tally.version(), tally.owner(), tally.reactions()));
        return tallies;
    }

    private static void compare(
            Resource resource, int partition, Tally tally, @Nullable Stored row, List<Finding> findings) {
        String expected = describe(tally.count(), Json.encode(tally.reactions()), partition);
        String found = row == null ? "no row" : describe(row.count, row.reactions, row.partition);
        if (!expected.equals(found)) {
            findings.add(new Finding(
                    "count",
                    resource.name(),
                    expected,
                    found,
                    session -> ResourceRows.put(
                            session, Collections.singletonList(ResourceRows.row(resource, partition, tally))),
                    resource));
        }
    }

    private static String describe(long count, String reactions, int partition) {
        return count + " " + reactions.replace(" ", "") + " in partition " + partition;
    }

    private static void compareHours(
            List<Group> groups, Map<TopRows.Key, Long> hourly, Moment start, List<Finding> findings) {
        Map<TopRows.Key, Long> counted = new HashMap<>();
        hourly.keySet().forEach(key -> counted.put(key, 0L));
        groups.stream()
                .filter(group -> group.hour >= 0)
                .forEach(group -> counted.merge(
                        new TopRows.Key(group.resource, hour(start, group.hour)), group.likes, Long::sum));
        counted.forEach((key, expected) -> {
            long found = hourly.getOrDefault(key, 0L);
            if (expected != found) {
                String subject = key.resource().name() + " at " + key.hour();
                findings.add(new Finding(
                        "hourly",
                        subject,
                        expected,
                        found,
                        session -> TopRows.add(session, Map.of(key, expected - found))));
            }
        });
    }

    private Future<List<Group>> groups(SqlSession session, Moment start) {
        Sql sql = inRange(Sql.of(
                "SELECT type, resource_id, reaction, IF(liked_at < ?, -1, TIMESTAMPDIFF(HOUR, ?, liked_at)) AS h, COUNT(*)"
                        + " FROM #likes FORCE INDEX (PRIMARY)",
                start,
                start));
        return session.list(
                sql.add("GROUP BY type, resource_id, reaction, h"),
                row -> new Group(
                        RowValues.resource(row, 0), RowValues.text(row, 2), row.getInteger(3), row.getLong(4)));
    }

    private Future<Map<Resource, Stored>> stored(SqlSession session) {
        return session.list(
                        inRange(Sql.of(ResourceRows.SELECT)),
                        row -> Map.entry(
                                RowValues.resource(row, 0),
                                new Stored(
                                        row.getLong(2),
                                        RowValues.optionalText(row, 3),
                                        row.getString(4),
                                        row.getLong(5),
                                        row.getInteger(6))))
                .map(Maps::of);
    }

    /** Naming each hour lets the server seek to the range within it. They run a day past now, for clocks that are ahead. */
    private Future<Map<TopRows.Key, Long>> hourly(SqlSession session, Moment start) {
        Sql sql = inRange(Sql.of(
                        "SELECT type, resource_id, hour_start, like_count FROM #hourly_counts FORCE INDEX (PRIMARY)"))
                .add("AND hour_start")
                .in(IntStream.range(0, 8 * 24).mapToObj(n -> hour(start, n)).toList());
        return session.list(
                        sql,
                        row -> Map.entry(
                                new TopRows.Key(RowValues.resource(row, 0), RowValues.time(row, 2)), row.getLong(3)))
                .map(Maps::of);
    }

    private Sql inRange(Sql sql) {
        sql.add("WHERE type = ? AND resource_id > ?", type, after).addIfSet("AND resource_id <= ?", upTo);
        return only.isEmpty() ? sql : sql.add("AND resource_id").in(only);
    }

    private static Moment hour(Moment start, int later) {
        return new Moment(start.micros() + later * HOUR_MICROS);
    }
}
