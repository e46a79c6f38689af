package dev.plaudit.internal.persistence.verify;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.audit.Finding;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.cache.EntryScript;
import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds cached entries against a snapshot of MySQL. An entry that has changed since the snapshot cannot be judged and
 * is passed over, which is what keeps a busy service from raising false alarms.
 */
public final class CacheAudit {
    private static final int MAX_MEMBERS = 5000;
    private static final int ENTRIES_AT_ONCE = 32;

    /**
     * @param members null if there are too many to list
     * @param order null if it has none
     */
    private record Inspection(
            Resource resource,
            EntryHeader header,
            @Nullable Map<String, UserState> members,
            @Nullable Map<String, Moment> order) {}

    private final EntryScript entries;
    private final EntryScanner scanner;
    private final int partitions;

    public CacheAudit(RedisStore redis) {
        this.entries = new EntryScript(redis);
        this.scanner = new EntryScanner(redis);
        this.partitions = redis.keys().partitions();
    }

    Future<List<Finding>> run(SqlSession snapshot, Map<Resource, Tally> tallies) {
        List<Finding> findings = new ArrayList<>();
        return CheckpointRows.all(snapshot)
                .compose(checkpoints -> Futures.sequentially(
                        Futures.chunks(List.copyOf(tallies.keySet()), ENTRIES_AT_ONCE),
                        some -> inspect(some)
                                .compose(cached -> Futures.sequentially(cached, entry -> {
                                    Resource resource = entry.resource;
                                    long epoch = checkpoints
                                            .get(resource.partition(partitions))
                                            .epoch();
                                    return judge(
                                            snapshot,
                                            resource,
                                            requireNonNull(tallies.get(resource)),
                                            epoch,
                                            entry,
                                            findings);
                                }))))
                .map(findings);
    }

    /** Leaves out those that are not cached, or that change meanwhile. A damaged entry is left to its next reader. */
    private Future<List<Inspection>> inspect(List<Resource> resources) {
        return Futures.each(resources, this::inspect)
                .map(all -> all.stream().flatMap(Optional::stream).toList());
    }

    private Future<Optional<Inspection>> inspect(Resource resource) {
        return entries.read(List.of(new EntryScript.EntryQuery(resource, List.of())), false)
                .compose(replies -> {
                    EntryScript.CachedEntry entry = replies.get(0).entry();
                    if (entry == null) {
                        return succeededFuture(Optional.empty());
                    }
                    Future<Optional<Map<String, Moment>>> ordered =
                            entry.header().ordered() ? scanner.order(resource) : succeededFuture(Optional.empty());
                    return ordered.compose(order -> scanner.scan(resource)
                            .compose(scanned -> scanner.header(resource)
                                    .map(after -> after.filter(entry.header()::equals)
                                            .map(header -> new Inspection(
                                                    resource,
                                                    header,
                                                    scanned.map(EntryScanner.ScannedEntry::members)
                                                            .orElse(null),
                                                    order.orElse(null))))));
                });
    }

    /** The order was read first, so it may have likers whom the entry has forgotten since. */
    private static boolean isInOrder(Inspection entry) {
        Map<String, UserState> members = entry.members;
        Map<String, Moment> order = entry.order;
        return members == null
                || order == null
                || (members.entrySet().stream()
                                .allMatch(member ->
                                        Objects.equals(member.getValue().likedAt(), order.get(member.getKey())))
                        && order.entrySet().stream()
                                .allMatch(each -> members.containsKey(each.getKey())
                                        || each.getValue().micros() <= entry.header.holdsAfter()));
    }

    private static Future<Void> judge(
            SqlSession snapshot,
            Resource resource,
            Tally stored,
            long epoch,
            Inspection entry,
            List<Finding> findings) {
        EntryHeader header = entry.header();
        Tally expected = stored.atVersion(Math.max(stored.version(), epoch));
        if (header.epoch() != epoch || header.tally().version() > expected.version()) {
            return succeededFuture();
        }
        if (!header.tally().equals(expected)) {
            findings.add(finding(resource, "", Json.encode(expected), Json.encode(header.tally())));
        }
        if (!isInOrder(entry)) {
            findings.add(finding(resource, "", "the same likers in both keys", "an order that differs"));
        }
        if (entry.members == null) {
            return succeededFuture();
        }
        Map<String, Stance> members = new HashMap<>();
        entry.members.forEach((user, member) -> members.put(user, member.stance()));
        return rowsFor(snapshot, resource, header, members.keySet())
                .onSuccess(rows -> firstDifference(resource, rows, members).ifPresent(findings::add))
                .mapEmpty();
    }

    /** The likes that the entry must hold, and those of whomever else it does hold. */
    private static Future<Map<String, Stance>> rowsFor(
            SqlSession snapshot, Resource resource, EntryHeader header, Set<String> held) {
        Map<String, Stance> rows = new HashMap<>();
        return LikeRows.newest(
                        snapshot, resource, header.holdsAll() ? null : new Moment(header.holdsAfter()), MAX_MEMBERS)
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
