package dev.plaudit.internal.redis.journal;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;

/** What the first release left in Redis, for the upgrade. */
public final class Format1Journal {
    private static final Script FENCE = Script.of(Script.Access.DRAINS, "journal/fence_format_1");
    private static final Script DELETE = Script.of(Script.Access.DRAINS, "journal/delete_format_1");

    /** Both are 0 if the partition has no marker. */
    public record Format1Marker(long tail, long applied) {}

    private final RedisStore redis;
    private final Keys keys;

    public Format1Journal(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /** Closes the partition for good, so that old nodes answer 503 and its journal ends. */
    public Future<Format1Marker> fence(int partition) {
        return redis.run(partition, new ScriptCall(FENCE).key(keys.format1Marker(partition)))
                .map(Unpacker::new)
                .map(in -> new Format1Marker(in.number(), in.number()));
    }

    /** About so many changes past the checkpoint. */
    public Future<JournalSlice> read(Checkpoint after, long changes) {
        int partition = after.partition();
        return redis.run(
                        partition,
                        call(Journal.READ, partition)
                                .arg(after.version())
                                .arg(changes)
                                .arg("v1"))
                .map(reply ->
                        JournalSlice.read(reply, partition, keys.format1Journal(partition), JournalEntry::readFormat1));
    }

    public Future<Void> delete(int partition) {
        return redis.run(partition, call(DELETE, partition)).mapEmpty();
    }

    private ScriptCall call(Script script, int partition) {
        return new ScriptCall(script).key(keys.format1Marker(partition)).key(keys.format1Journal(partition));
    }
}
