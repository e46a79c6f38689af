package dev.plaudit.internal.redis.cache;

import static java.util.Objects.requireNonNull;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.codec.Commit;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.codec.TallyBytes;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.rules.OpResult;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one way that a like or an attribute changes: {@code commit.lua}. */
public final class CommitScript {
    private static final Script COMMIT = Script.of(Script.Access.GROWS, "cache/entry", "cache/commit");

    /** The first four are in the order of {@code commit.lua}. */
    public enum CommitStatus {
        COMMITTED,
        /** Something that the draft assumed is not so. */
        CONFLICT,
        /** The blocks have changed, or the partition has recovered, since the caller read them. */
        OLD_REVISION,
        BACKLOG_FULL,
        NO_ENTRY,
        PARTITION_CLOSED,
        ENTRY_DAMAGED,
        /** Redis refused a command, so it may or may not have been committed. */
        REDIS_FAILED,
        /** The script did nothing, since its deadline had passed. */
        EXPIRED
    }

    /**
     * @param results one for each op, if it was committed
     * @param reached where the partition's journal ended afterwards, if it was
     * @param failure set if Redis failed
     */
    public record CommitReply(
            CommitStatus status,
            List<OpResult> results,
            @Nullable Checkpoint reached,
            @Nullable Problem failure) {}

    /** Told of each call's effects as soon as they are known. */
    public interface WriteObserver {
        /** How many changes the journals of these partitions may hold between them. */
        long backlogRoom(List<Integer> partitions);

        void backlog(int partition, long changes);

        void edited(ResourceEdit edit);
    }

    private static final List<CommitStatus> STATUSES = List.of(CommitStatus.values());

    private final RedisStore redis;
    private final Keys keys;
    private final PinTimes pins;
    private final WriteObserver observer;

    public CommitScript(RedisStore redis, Settings.Cache cache, WriteObserver observer) {
        this.redis = redis;
        this.keys = redis.keys();
        this.pins = PinTimes.of(cache);
        this.observer = observer;
    }

    /** The commits are of one group, and have at most 2,500 users between them, for Lua's stack. */
    public Future<List<CommitReply>> commit(List<Commit> commits) {
        Map<Resource, List<Commit>> byResource = new LinkedHashMap<>(2 * commits.size());
        Deadline deadline = commits.get(0).deadline();
        for (Commit commit : commits) {
            byResource
                    .computeIfAbsent(commit.resource(), first -> new ArrayList<>(1))
                    .add(commit);
            deadline = deadline.orEarlier(commit.deadline());
        }
        PartitionSlots slots = new PartitionSlots(keys, byResource.keySet());
        ScriptCall call = slots.call(COMMIT, keys).notAfter(deadline);
        slots.partitions()
                .forEach(partition -> call.key(keys.journal(partition)).key(keys.pinned(partition)));
        Packer input = new Packer().number(observer.backlogRoom(slots.partitions()));
        int r = 0;
        for (Map.Entry<Resource, List<Commit>> each : byResource.entrySet()) {
            PartitionSlots.withEntryKeys(call, keys, slots.partition(r), each.getKey());
            Commit.pack(
                    input.u16(slots.place(r++)).text(each.getKey().name()),
                    each.getValue(),
                    pins.afterUserMicros(),
                    pins.afterBulkMicros());
        }
        return redis.run(slots.first(), call.arg(input.toBytes()))
                .map(reply -> reply == null
                        ? Collections.nCopies(
                                commits.size(), new CommitReply(CommitStatus.EXPIRED, List.of(), null, null))
                        : new ReplyReader(new Unpacker(reply), slots).read(commits, byResource.values()));
    }

    private final class ReplyReader {
        private final Unpacker in;
        private final PartitionSlots slots;
        private final long clockSkew;
        private final @Nullable Problem failure;
        private final EntryStatus[] partitionStatuses = new EntryStatus[keys.partitions()];
        private final Checkpoint[] reached = new Checkpoint[keys.partitions()];
        private final IdentityHashMap<Commit, CommitReply> replies = new IdentityHashMap<>();

        ReplyReader(Unpacker in, PartitionSlots slots) {
            this.in = in;
            this.slots = slots;
            this.clockSkew = in.number();
            String error = in.optionalText();
            this.failure = error == null ? null : redis.failed(error);
            for (int partition : slots.partitions()) {
                partitionStatuses[partition] = in.status();
                boolean isOpen = partitionStatuses[partition] == EntryStatus.FOUND;
                reached[partition] =
                        isOpen ? new Checkpoint(partition, in.number(), in.number()) : new Checkpoint(partition, 0, 0);
                observer.backlog(partition, isOpen ? in.number() : 0);
            }
        }

        List<CommitReply> read(List<Commit> commits, Collection<List<Commit>> byResource) {
            int r = 0;
            for (List<Commit> ofOneResource : byResource) {
                readResource(ofOneResource, slots.partition(r++));
            }
            List<CommitReply> inOrder = new ArrayList<>(commits.size());
            commits.forEach(commit -> inOrder.add(requireNonNull(replies.get(commit))));
            return inOrder;
        }

        /** The drafts have the record's steps already, so those are not decoded. */
        private void readResource(List<Commit> commits, int partition) {
            EntryStatus status = in.status();
            if (status != EntryStatus.FOUND) {
                commits.forEach(commit -> replies.put(commit, uncommitted(status)));
                return;
            }
            in.text();
            long version = in.number();
            Commit first = commits.get(0);
            EditBuilder edit = new EditBuilder(
                    first.resource(),
                    partition,
                    clockSkew,
                    TallyBytes.read(in),
                    first.draft().start().type()::score);
            in.skip(in.u32());
            for (Commit commit : commits) {
                CommitStatus own = STATUSES.get(in.u8());
                if (partitionStatuses[partition] != EntryStatus.FOUND) {
                    replies.put(commit, uncommitted(partitionStatuses[partition]));
                } else if (own == CommitStatus.COMMITTED) {
                    replies.put(
                            commit,
                            new CommitReply(own, commit.draft().replay(edit, version), reached[partition], null));
                    version += commit.draft().effects().size();
                } else {
                    replies.put(commit, new CommitReply(own, List.of(), null, null));
                }
            }
            ResourceEdit done = edit.build();
            if (done.after().version() > done.before().version() && !ProfileEntries.holdsAProfile(done.resource())) {
                observer.edited(done);
            }
        }

        private CommitReply uncommitted(EntryStatus status) {
            CommitStatus own = switch (status) {
                case MISSING -> CommitStatus.NO_ENTRY;
                case CLOSED -> CommitStatus.PARTITION_CLOSED;
                case DAMAGED -> CommitStatus.ENTRY_DAMAGED;
                default -> CommitStatus.REDIS_FAILED;
            };
            return new CommitReply(own, List.of(), null, failure);
        }
    }
}
