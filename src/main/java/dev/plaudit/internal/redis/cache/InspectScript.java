package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads an entry as it is, to check it against MySQL: {@code inspect_entry.lua}. */
public final class InspectScript {
    private static final Script INSPECT = Script.of(Script.Access.READS, "cache/entry", "cache/inspect_entry");
    private static final int MAX_MEMBERS = 5000;

    /** @param members null if there are too many to list; a tombstone is a stance of no like */
    public record Inspection(
            EntryHeader header,
            long filterBytes,
            boolean ordered,
            @Nullable Map<String, Stance> members) {
        /** Whether it has a filter that still answers "no" to nearly everyone who has not liked it. */
        public boolean isWellFiltered() {
            return header.isWhole()
                    || (filterBytes == 4L * header.filterWords()
                            && LikerFilter.fits(
                                    header.filterWords(), header.tally().count()));
        }
    }

    private final RedisStore redis;

    public InspectScript(RedisStore redis) {
        this.redis = redis;
    }

    /** Empty if the resource is not cached. A damaged entry is left to its next reader, who drops it. */
    public Future<Optional<Inspection>> inspect(Resource resource, boolean withMembers) {
        int partition = redis.partition(resource);
        ScriptCall call = new ScriptCall(INSPECT).key(redis.keys().marker(partition));
        PartitionSlots.withEntryKeys(call, redis.keys(), partition, resource).arg(withMembers ? MAX_MEMBERS : 0);
        return redis.run(partition, call)
                .map(Unpacker::new)
                .map(in -> in.status() == EntryStatus.FOUND
                        ? Optional.of(new Inspection(
                                EntryHeader.read(in), in.number(), in.flag(), in.flag() ? in.members() : null))
                        : Optional.empty());
    }
}
