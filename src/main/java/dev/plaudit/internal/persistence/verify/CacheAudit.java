package dev.plaudit.internal.persistence.verify;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.audit.Finding;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.cache.InspectScript;
import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Holds cached entries against a snapshot of MySQL. An entry that has changed since the snapshot cannot be judged and
 * is passed over, which is what keeps a busy service from raising false alarms.
 */
public final class CacheAudit {
    private static final int MAX_MEMBERS = 5000;
    private static final int ENTRIES_AT_ONCE = 32;

    private final InspectScript cache;
    private final int partitions;

    public CacheAudit(InspectScript cache, int partitions) {
        this.cache = cache;
        this.partitions = partitions;
    }

    Future<List<Finding>> run(SqlSession snapshot, Map<Resource, Tally> tallies) {
        List<Finding> findings = new ArrayList<>();
        return CheckpointRows.all(snapshot)
                .compose(checkpoints -> Futures.sequentially(
                        Futures.chunks(List.copyOf(tallies.keySet()), ENTRIES_AT_ONCE),
                        some -> inspect(some)
                                .compose(cached -> Futures.sequentially(cached, entry -> {
                                    Resource resource = entry.getKey();
                                    long epoch = checkpoints
                                            .get(resource.partition(partitions))
                                            .epoch();
                                    return judge(
                                            snapshot,
                                            resource,
                                            requireNonNull(tallies.get(resource)),
                                            epoch,
                                            entry.getValue(),
                                            findings);
                                }))))
                .map(findings);
    }

    /** Leaves out those that are not cached. */
    private Future<List<Map.Entry<Resource, InspectScript.Inspection>>> inspect(List<Resource> resources) {
        return Futures.each(
                        resources,
                        resource -> cache.inspect(resource, true)
                                .map(found -> found.map(entry -> Map.entry(resource, entry))))
                .map(all -> all.stream().flatMap(Optional::stream).toList());
    }

    private static Future<Void> judge(
            SqlSession snapshot,
            Resource resource,
            Tally stored,
            long epoch,
            InspectScript.Inspection entry,
            List<Finding> findings) {
        EntryHeader header = entry.header();
        Tally expected = stored.atVersion(Math.max(stored.version(), epoch));
        if (header.epoch() != epoch || header.tally().version() > expected.version()) {
            return succeededFuture();
        }
        if (!header.tally().equals(expected)) {
            findings.add(finding(resource, "", Json.encode(expected), Json.encode(header.tally())));
        }
        if (!entry.ordered()) {
            findings.add(finding(resource, "", "the same likers in both keys", "an order that differs"));
        }
        Map<String, Stance> members = entry.members();
        return members == null
                ? succeededFuture()
                : rowsFor(snapshot, resource, header, members.keySet())
                        .onSuccess(
                                rows -> firstDifference(resource, rows, members).ifPresent(findings::add))
                        .mapEmpty();
    }

    /** The likes that the entry must hold, and those of whomever else it does hold. */
    private static Future<Map<String, Stance>> rowsFor(
            SqlSession snapshot, Resource resource, EntryHeader header, Set<String> held) {
        Map<String, Stance> rows = new HashMap<>();
        return LikeRows.newest(snapshot, resource, header.isWhole() ? null : new Moment(header.floor()), MAX_MEMBERS)
                .compose(window -> {
                    window.forEach(liker -> rows.put(liker.user(), liker.stance()));
                    return LikeRows.find(
                            snapshot,
                            held.stream()
                                    .filter(user -> !rows.containsKey(user))
                                    .map(user -> new LikeKey(resource, user))
                                    .toList());
                })
                .map(others -> {
                    others.forEach((key, stance) -> rows.put(key.user(), stance));
                    return rows;
                });
    }

    private static Optional<Finding> firstDifference(
            Resource resource, Map<String, Stance> rows, Map<String, Stance> members) {
        Function<String, Stance> inRows = user -> rows.getOrDefault(user, Stance.NONE);
        Function<String, Stance> inCache = user -> members.getOrDefault(user, Stance.NONE);
        return Stream.concat(rows.keySet().stream(), members.keySet().stream())
                .filter(user -> !inRows.apply(user).equals(inCache.apply(user)))
                .findFirst()
                .map(user -> finding(
                        resource, " for " + user, Json.encode(inRows.apply(user)), Json.encode(inCache.apply(user))));
    }

    /** A resource's repair voids its cache entry, so these need no mending of their own. */
    private static Finding finding(Resource resource, String detail, String expected, String found) {
        return new Finding("cache", resource.name() + detail, expected, found, session -> succeededFuture(), resource);
    }
}
