package dev.plaudit.internal.like.cache;

import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.ProfileRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.cache.LoadScripts.Lease;
import dev.plaudit.internal.redis.cache.LoadScripts.LoadedEntry;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads from MySQL what leased entries will hold. Nothing changes a resource while it is leased, so this needs no snapshot. */
final class StoredEntries {
    private static final int NEWEST_OF_LARGE = 128;

    private StoredEntries() {}

    /** Leaves out the entries of partitions in which MySQL is not where Redis takes it to be. */
    static Future<List<LoadedEntry>> read(SqlSession session, List<Lease> offered, int window) {
        return CheckpointRows.all(session).compose(stored -> {
            List<Lease> leases = offered.stream()
                    .filter(lease -> stored.get(lease.applied().partition()).covers(lease.applied()))
                    .toList();
            return tallies(session, leases)
                    .compose(tallies -> likers(session, leases, tallies, window)
                            .map(likers -> leases.stream()
                                    .map(lease -> new LoadedEntry(
                                            lease,
                                            tallies.getOrDefault(lease.resource(), Tally.NONE),
                                            lease.withLikers()
                                                    ? likers.getOrDefault(lease.resource(), List.of())
                                                    : List.of()))
                                    .toList()));
        });
    }

    private static Future<Map<Resource, Tally>> tallies(SqlSession session, List<Lease> leases) {
        List<Resource> resources = new ArrayList<>();
        List<String> users = new ArrayList<>();
        for (Lease lease : leases) {
            if (ProfileEntries.holdsAProfile(lease.resource())) {
                users.add(lease.resource().id());
            } else {
                resources.add(lease.resource());
            }
        }
        return ResourceRows.tallies(session, resources)
                .compose(found -> ProfileRows.find(session, users).map(profiles -> {
                    Map<Resource, Tally> tallies = new HashMap<>(found);
                    profiles.forEach(row -> tallies.put(ProfileEntries.of(row.user()), ProfileEntries.tally(row)));
                    return tallies;
                }));
    }

    private static Future<Map<Resource, List<Liker>>> likers(
            SqlSession session, List<Lease> leases, Map<Resource, Tally> tallies, int window) {
        List<Resource> small = new ArrayList<>();
        List<Resource> large = new ArrayList<>();
        leases.stream()
                .filter(Lease::withLikers)
                .map(Lease::resource)
                .distinct()
                .forEach(resource -> {
                    long count = tallies.getOrDefault(resource, Tally.NONE).count();
                    if (count > 0) {
                        (count > window ? large : small).add(resource);
                    }
                });
        Map<Resource, List<Liker>> likers = new HashMap<>();
        return LikeRows.allOf(session, small)
                .onSuccess(likes ->
                        likes.forEach(like -> likers.computeIfAbsent(like.resource(), first -> new ArrayList<>())
                                .add(like.liker())))
                .compose(likes -> Futures.sequentially(
                        large,
                        resource -> LikeRows.newest(session, resource, null, Math.min(window, NEWEST_OF_LARGE))
                                .onSuccess(found -> likers.put(resource, found))))
                .map(likers);
    }
}
