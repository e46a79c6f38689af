package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads tallies and the likes of given users: {@code read_entries.lua}. It also runs on a replica, and on a full Redis. */
public final class EntryScript {
    private static final Script READ = Script.of(Script.Access.READS, "cache/entry", "cache/read_entries");
    private static final int NO_LIKE = 0;
    private static final int UNKNOWN = 1;

    public record EntryQuery(Resource resource, List<String> users) {}

    /**
     * @param header set if the entry was found
     * @param stances one for each user asked about; null where only MySQL knows
     */
    public record CachedEntry(EntryStatus status, @Nullable EntryHeader header, List<@Nullable Stance> stances) {}

    private final RedisStore redis;
    private final Keys keys;

    public EntryScript(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /**
     * Reads each resource once, however many queries name it. The queries are of one group, and have at most 2,500 users
     * between them, for Lua's stack.
     */
    public Future<List<CachedEntry>> read(List<EntryQuery> queries, boolean fromReplica) {
        Map<Resource, List<Integer>> byResource = new LinkedHashMap<>(2 * queries.size());
        for (int q = 0; q < queries.size(); q++) {
            byResource
                    .computeIfAbsent(queries.get(q).resource, first -> new ArrayList<>(2))
                    .add(q);
        }
        PartitionSlots slots = new PartitionSlots(keys, byResource.keySet());
        ScriptCall call = slots.call(READ, keys);
        Map<String, Long> fingerprints = new HashMap<>();
        Packer input = new Packer();
        int r = 0;
        for (Map.Entry<Resource, List<Integer>> each : byResource.entrySet()) {
            int partition = slots.partition(r);
            call.key(keys.entry(partition, each.getKey())).key(keys.filter(partition, each.getKey()));
            int users = 0;
            for (int q : each.getValue()) {
                users += queries.get(q).users.size();
            }
            input.u16(slots.place(r++)).u16(users);
            for (int q : each.getValue()) {
                for (String user : queries.get(q).users) {
                    input.text(user).fingerprint(fingerprints.computeIfAbsent(user, LikerFilter::fingerprint));
                }
            }
        }
        call.arg(input.toBytes());
        return (fromReplica ? redis.runOnReplica(slots.first(), call) : redis.run(slots.first(), call))
                .map(reply -> entries(new Unpacker(reply), queries, byResource.values()));
    }

    private static List<CachedEntry> entries(
            Unpacker in, List<EntryQuery> queries, Collection<List<Integer>> byResource) {
        CachedEntry[] entries = new CachedEntry[queries.size()];
        for (List<Integer> ofOneResource : byResource) {
            EntryStatus status = in.status();
            EntryHeader header = status == EntryStatus.FOUND ? EntryHeader.read(in) : null;
            for (int q : ofOneResource) {
                int users = header == null ? 0 : queries.get(q).users.size();
                List<@Nullable Stance> stances = new ArrayList<>(users);
                for (int u = 0; u < users; u++) {
                    stances.add(stance(in));
                }
                entries[q] = new CachedEntry(status, header, stances);
            }
        }
        return Arrays.asList(entries);
    }

    private static @Nullable Stance stance(Unpacker in) {
        return switch (in.u8()) {
            case NO_LIKE -> Stance.NONE;
            case UNKNOWN -> null;
            default -> in.member();
        };
    }
}
