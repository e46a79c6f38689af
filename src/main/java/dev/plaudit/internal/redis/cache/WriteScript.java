package dev.plaudit.internal.redis.cache;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.JournalRecord;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.ResourceEdit;
import dev.plaudit.internal.value.StoredLike;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one way that a like or an owner changes: {@code apply_ops.lua}. */
public final class WriteScript {
    private static final Script APPLY = Script.of(Script.Access.GROWS, "draft", "apply_ops");
    private static final List<ScriptOp.Kind> KINDS = List.of(ScriptOp.Kind.values());

    /** Ops that apply in order: none is decided unless the one before was. */
    public record Chain(Resource resource, List<ScriptOp> ops, Map<String, StoredLike> facts) {}

    /**
     * @param steps the last step of each op of a chain
     * @param reached where the partition's journal ended afterwards
     */
    public record Outcome(List<WriteResult> steps, Checkpoint reached) {}

    /** Told of each call's effects as soon as they are known. */
    public interface Observer {
        /** How many changes the journals of these partitions may hold between them. */
        long room(List<Integer> partitions);

        void backlog(int partition, long changes);

        void edited(ResourceEdit edit);
    }

    private final RedisStore redis;
    private final Observer observer;

    public WriteScript(RedisStore redis, Observer observer) {
        this.redis = redis;
        this.observer = observer;
    }

    /** The chains are of one group, and have at most 3,000 users between them, for Lua's stack. */
    public Future<List<Outcome>> apply(List<Chain> chains) {
        Map<Resource, List<Chain>> byResource = new LinkedHashMap<>();
        chains.forEach(chain -> byResource
                .computeIfAbsent(chain.resource, first -> new ArrayList<>(2))
                .add(chain));
        Keys keys = redis.keys();
        PartitionSlots places = new PartitionSlots(keys, byResource.keySet());
        ScriptCall call = places.call(APPLY, keys).arg(observer.room(places.partitions()));
        places.partitions().forEach(p -> call.key(keys.journal(p)).key(keys.pinned(p)));
        int r = 0;
        for (Map.Entry<Resource, List<Chain>> each : byResource.entrySet()) {
            Resource resource = each.getKey();
            int p = places.partition(r);
            call.key(keys.entry(p, resource)).key(keys.order(p, resource)).key(keys.filter(p, resource));
            call.arg(pack(places.input(r++).text(resource.name()), each.getValue()));
        }
        return redis.run(places.first(), call).map(reply -> read(new Unpacker(reply), chains, byResource, places));
    }

    private static byte[] pack(Packer input, List<Chain> chains) {
        Map<String, Integer> users = new LinkedHashMap<>();
        Map<String, StoredLike> facts = new HashMap<>();
        Packer ops = new Packer();
        for (Chain chain : chains) {
            chain.facts.forEach((user, fact) -> facts.merge(user, fact, (a, b) -> a.asOf() > b.asOf() ? a : b));
            boolean follows = false;
            for (ScriptOp op : chain.ops) {
                boolean moves = op.kind() == ScriptOp.Kind.MOVE;
                ops.u8(KINDS.indexOf(op.kind()))
                        .u8(JournalRecord.SOURCES.indexOf(op.source()))
                        .flag(follows);
                ops.u16(number(users, op.user())).u16(number(users, moves ? op.other() : null));
                ops.number(op.likedAt() == null ? -1 : op.likedAt().micros());
                ops.text(op.reaction()).text(op.owner()).text(moves ? null : op.other());
                follows = true;
            }
        }
        input.u16(users.size());
        for (String user : users.keySet()) {
            StoredLike fact = facts.get(user);
            byte[] member = fact == null
                    ? new byte[0]
                    : new Packer().number(fact.asOf()).stance(fact.stance()).toBytes();
            input.user(user).u8(member.length).raw(member);
        }
        return input.raw(ops.toBytes()).toBytes();
    }

    private static int number(Map<String, Integer> users, @Nullable String user) {
        return user == null ? 0 : users.computeIfAbsent(user, first -> users.size() + 1);
    }

    private record Answered(int partition, Iterator<WriteResult> steps) {}

    private List<Outcome> read(
            Unpacker in, List<Chain> chains, Map<Resource, List<Chain>> byResource, PartitionSlots places) {
        Map<Resource, Answered> answers = new HashMap<>();
        for (Resource resource : byResource.keySet()) {
            int partition = places.partition(answers.size());
            answers.put(resource, new Answered(partition, lastSteps(in, partition)));
        }
        Checkpoint[] reached = new Checkpoint[redis.keys().partitions()];
        for (int partition : places.partitions()) {
            reached[partition] = new Checkpoint(partition, in.number(), in.number());
            observer.backlog(partition, in.number());
        }
        List<Outcome> outcomes = new ArrayList<>(chains.size());
        for (Chain chain : chains) {
            Answered answer = requireNonNull(answers.get(chain.resource));
            List<WriteResult> steps = new ArrayList<>(chain.ops.size());
            chain.ops.forEach(op -> steps.add(answer.steps.next()));
            outcomes.add(new Outcome(steps, reached[answer.partition]));
        }
        return outcomes;
    }

    private Iterator<WriteResult> lastSteps(Unpacker in, int partition) {
        EntryStatus presence = in.presence();
        if (presence != EntryStatus.FOUND) {
            WriteResult.Kind kind =
                    presence == EntryStatus.MISSING ? WriteResult.Kind.NEEDS_LOAD : WriteResult.Kind.CLOSED;
            return Stream.generate(() -> new WriteResult(0, kind, Stance.NONE, Tally.NONE))
                    .iterator();
        }
        JournalRecord run = JournalRecord.read(in, partition);
        if (!run.edit().changes().isEmpty()) {
            observer.edited(run.edit());
        }
        List<WriteResult> last = new ArrayList<>(run.steps().size());
        for (WriteResult step : run.steps()) {
            if (step.op() == last.size()) {
                last.remove(last.size() - 1);
            }
            last.add(step);
        }
        return last.iterator();
    }
}
