package dev.plaudit.internal.redis.cache;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.JournalRecord;
import dev.plaudit.internal.redis.codec.OpPacker;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one way that a like or an attribute changes: {@code apply_ops.lua}. */
public final class WriteScript {
    private static final Script APPLY = Script.of(
            Script.Access.GROWS,
            "cache/entry",
            "cache/choice",
            "cache/draft",
            "cache/rules",
            "cache/decide",
            "cache/apply_ops");

    /**
     * Ops on one resource that apply in order: none is decided unless the one before was.
     *
     * @param stored what MySQL has said of their users
     * @param deadline after which they must not be applied
     */
    public record OpChain(
            Resource resource,
            List<Write.OnResource> ops,
            WriteOrigin origin,
            Map<String, StoredLike> stored,
            Deadline deadline) {}

    /**
     * @param results one for each op, if the entry was found
     * @param reached where the partition's journal ended afterwards
     * @param failure what went wrong, if the status is {@code FAILED}
     */
    public record ChainOutcome(
            EntryStatus status,
            List<WriteResult> results,
            Checkpoint reached,
            @Nullable Problem failure) {}

    /** Told of each call's effects as soon as they are known. */
    public interface WriteObserver {
        /** How many changes the journals of these partitions may hold between them. */
        long room(List<Integer> partitions);

        void backlog(int partition, long changes);

        void edited(ResourceEdit edit);
    }

    /** The node's copy of the blocks. A partition takes writes only if the copy was read after its last announcement. */
    public interface KnownBlocks {
        /** What the partition's marker said before the copy was read. */
        long version(int partition);

        BlockState of(String user);
    }

    private final RedisStore redis;
    private final Keys keys;
    private final TypeCatalog types;
    private final PinTimes pins;
    private final KnownBlocks blocks;
    private final WriteObserver observer;

    public WriteScript(RedisStore redis, Settings settings, KnownBlocks blocks, WriteObserver observer) {
        this.redis = redis;
        this.keys = redis.keys();
        this.types = new TypeCatalog(settings.types());
        this.pins = PinTimes.of(settings.cache());
        this.blocks = blocks;
        this.observer = observer;
    }

    /** The chains are of one group, and have at most 1,000 users between them, for Lua's stack. */
    public Future<List<ChainOutcome>> apply(List<OpChain> chains) {
        Map<Resource, List<Integer>> byResource = new LinkedHashMap<>(2 * chains.size());
        Deadline deadline = chains.get(0).deadline;
        for (int c = 0; c < chains.size(); c++) {
            byResource
                    .computeIfAbsent(chains.get(c).resource, first -> new ArrayList<>(2))
                    .add(c);
            deadline = deadline.orEarlier(chains.get(c).deadline);
        }
        PartitionSlots slots = new PartitionSlots(keys, byResource.keySet());
        ScriptCall call = slots.call(APPLY, keys).notAfter(deadline);
        Packer input = new Packer().number(observer.room(slots.partitions()));
        input.number(pins.afterUserMicros()).number(pins.afterBulkMicros());
        for (int partition : slots.partitions()) {
            call.key(keys.journal(partition)).key(keys.pinned(partition));
            input.number(blocks.version(partition));
        }
        int r = 0;
        for (Map.Entry<Resource, List<Integer>> each : byResource.entrySet()) {
            PartitionSlots.withEntryKeys(call, keys, slots.partition(r), each.getKey());
            pack(input.u16(slots.place(r++)).text(each.getKey().name()), each.getValue(), chains);
        }
        return redis.run(slots.first(), call.arg(input.toBytes()))
                .map(reply -> reply == null
                        ? expired(chains)
                        : read(new Unpacker(reply), chains, byResource.values(), slots));
    }

    private void pack(Packer input, List<Integer> ofOneResource, List<OpChain> chains) {
        OpPacker ops =
                new OpPacker(types.of(chains.get(ofOneResource.get(0)).resource.type()), blocks::of);
        Map<String, StoredLike> stored = new HashMap<>();
        for (int c : ofOneResource) {
            OpChain chain = chains.get(c);
            chain.stored.forEach((user, like) -> stored.merge(user, like, (a, b) -> a.asOf() > b.asOf() ? a : b));
            for (int o = 0; o < chain.ops.size(); o++) {
                ops.add(chain.ops.get(o), chain.origin, o > 0);
            }
        }
        ops.packInto(input, stored);
    }

    private List<ChainOutcome> read(
            Unpacker in, List<OpChain> chains, Collection<List<Integer>> byResource, PartitionSlots slots) {
        long lead = in.number();
        String error = in.optionalText();
        Problem failure = error == null ? null : redis.failed(error);
        Checkpoint[] reached = new Checkpoint[keys.partitions()];
        for (int partition : slots.partitions()) {
            reached[partition] = new Checkpoint(partition, in.number(), in.number());
            observer.backlog(partition, in.number());
        }
        ChainOutcome[] outcomes = new ChainOutcome[chains.size()];
        int r = 0;
        for (List<Integer> ofOneResource : byResource) {
            int partition = slots.partition(r++);
            EntryStatus status = in.status();
            List<WriteResult> results = status == EntryStatus.FOUND ? readRecord(in, partition, lead) : List.of();
            int from = 0;
            for (int c : ofOneResource) {
                int to = results.isEmpty() ? 0 : from + chains.get(c).ops.size();
                outcomes[c] = new ChainOutcome(status, results.subList(from, to), reached[partition], failure);
                from = to;
            }
        }
        return Arrays.asList(outcomes);
    }

    private List<WriteResult> readRecord(Unpacker in, int partition, long lead) {
        JournalRecord record = JournalRecord.read(in, partition, lead);
        if (!record.edit().changes().isEmpty()
                && !ProfileEntries.holdsAProfile(record.edit().resource())) {
            observer.edited(record.edit());
        }
        return record.results();
    }

    private static List<ChainOutcome> expired(List<OpChain> chains) {
        return Collections.nCopies(
                chains.size(), new ChainOutcome(EntryStatus.EXPIRED, List.of(), new Checkpoint(0, 0, 0), null));
    }
}
