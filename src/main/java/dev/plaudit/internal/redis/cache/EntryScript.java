package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.Member;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads tallies and the likes of given users: {@code read_entries.lua}. It also runs on a replica, and on a full Redis. */
public final class EntryScript {
    private static final Script READ = Script.of(Script.Access.READS, "cache/entry", "cache/read_entries");
    private static final int RULED_OUT = 0;
    private static final int UNKNOWN = 1;

    public record EntryQuery(Resource resource, List<String> users) {}

    /**
     * An entry at one moment.
     *
     * @param users one for each user asked about; null where only MySQL knows
     * @param journalEnd where its partition's journal ended
     * @param revision its partition's
     * @param time by Redis's clock
     */
    public record CachedEntry(
            EntryHeader header, List<@Nullable UserState> users, Checkpoint journalEnd, long revision, Moment time) {
        public Tally tally() {
            return header.tally();
        }

        public CachedEntry withUsers(List<@Nullable UserState> known) {
            return new CachedEntry(header, known, journalEnd, revision, time);
        }
    }

    /** @param entry set if it was found */
    public record EntryReply(EntryStatus status, @Nullable CachedEntry entry) {}

    private final RedisStore redis;
    private final Keys keys;

    public EntryScript(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /** Reads each resource once, however many queries name it. The queries are of one group, and have at most 2,500 users between them, for Lua's stack. */
    public Future<List<EntryReply>> read(List<EntryQuery> queries, boolean fromReplica) {
        Map<Resource, List<Integer>> byResource = new LinkedHashMap<>(2 * queries.size());
        for (int q = 0; q < queries.size(); q++) {
            byResource
                    .computeIfAbsent(queries.get(q).resource, first -> new ArrayList<>(2))
                    .add(q);
        }
        PartitionSlots slots = new PartitionSlots(keys, byResource.keySet());
        ScriptCall call = slots.call(READ, keys);
        Packer input = new Packer();
        int r = 0;
        for (Map.Entry<Resource, List<Integer>> each : byResource.entrySet()) {
            int partition = slots.partition(r);
            call.key(keys.entry(partition, each.getKey())).key(keys.filter(partition, each.getKey()));
            int users = 0;
            for (int q : each.getValue()) {
                users += queries.get(q).users.size();
            }
            input.u16(slots.place(r++))
                    .u16(users)
                    .blob(out ->
                            each.getValue().forEach(q -> queries.get(q).users.forEach(out::user)));
        }
        call.arg(input.toBytes());
        return (fromReplica ? redis.runOnReplica(slots.first(), call) : redis.run(slots.first(), call))
                .map(reply -> replies(new Unpacker(reply), queries, byResource.values(), slots));
    }

    private List<EntryReply> replies(
            Unpacker in, List<EntryQuery> queries, Collection<List<Integer>> byResource, PartitionSlots slots) {
        Moment time = new Moment(in.number());
        long[] tails = new long[keys.partitions()];
        long[] revisions = new long[keys.partitions()];
        for (int partition : slots.partitions()) {
            tails[partition] = in.number();
            revisions[partition] = in.number();
        }
        EntryReply[] replies = new EntryReply[queries.size()];
        int r = 0;
        for (List<Integer> ofOneResource : byResource) {
            int partition = slots.partition(r++);
            EntryStatus status = in.status();
            if (status == EntryStatus.FOUND) {
                EntryHeader header = EntryHeader.read(in);
                CachedEntry entry = new CachedEntry(
                        header,
                        List.of(),
                        new Checkpoint(partition, header.epoch(), tails[partition]),
                        revisions[partition],
                        time);
                ofOneResource.forEach(q ->
                        replies[q] = withUsers(entry, in, queries.get(q).users.size()));
            } else {
                ofOneResource.forEach(q -> replies[q] = new EntryReply(status, null));
            }
        }
        return Arrays.asList(replies);
    }

    private static EntryReply withUsers(CachedEntry entry, Unpacker in, int count) {
        List<@Nullable UserState> users = new ArrayList<>(count);
        boolean isDamaged = false;
        for (int u = 0; u < count; u++) {
            int answer = in.u8();
            if (answer == RULED_OUT || answer == UNKNOWN) {
                users.add(answer == UNKNOWN ? null : UserState.of(Stance.NONE, 0, entry.header.newestForgotten()));
            } else {
                UserState member = Member.read(in.shortBlob()).orElse(null);
                isDamaged |= member == null;
                users.add(member);
            }
        }
        return isDamaged
                ? new EntryReply(EntryStatus.DAMAGED, null)
                : new EntryReply(EntryStatus.FOUND, entry.withUsers(users));
    }
}
