package dev.plaudit.internal.redis.journal;

import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;

/** Reads what follows a reader's place in the journals of one group: {@code follow_journals.lua}. */
public final class JournalTails {
    private static final Script FOLLOW = Script.of(Script.Access.READS, "journal/follow_journals");

    /** A reader that is further behind in one partition does better to start again from the end. */
    private static final int MAX_CHANGES = 5000;

    private static final int ENTRIES_PER_CALL = 256;

    /**
     * A place in a partition's journal.
     *
     * @param epoch 0 if there is no such place: the partition is closed, or the reader has yet to start
     * @param written how many changes had been journaled by then
     */
    public record JournalPlace(long epoch, long version, long written) {
        public static final JournalPlace NONE = new JournalPlace(0, 0, -1);
    }

    /**
     * @param isCut whether entries were left for the next call
     * @param entries may stop short of the end, or have gaps, as after a trim
     */
    public record JournalTail(JournalPlace end, boolean isCut, List<byte[]> entries) {}

    private final RedisStore redis;

    public JournalTails(RedisStore redis) {
        this.redis = redis;
    }

    /** @param places one for each of the partitions */
    public Future<List<JournalTail>> read(List<Integer> partitions, List<JournalPlace> places) {
        ScriptCall call = new ScriptCall(FOLLOW);
        partitions.forEach(partition -> call.key(redis.keys().marker(partition)));
        partitions.forEach(partition -> call.key(redis.keys().journal(partition)));
        Packer input = new Packer();
        places.forEach(place -> input.number(place.version).number(place.epoch == 0 ? -1 : place.written));
        return redis.run(
                        partitions.get(0),
                        call.arg(MAX_CHANGES).arg(ENTRIES_PER_CALL).arg(input.toBytes()))
                .map(reply -> {
                    Unpacker in = new Unpacker(reply);
                    List<JournalTail> tails = new ArrayList<>(partitions.size());
                    partitions.forEach(partition -> tails.add(tail(in)));
                    return tails;
                });
    }

    private static JournalTail tail(Unpacker in) {
        JournalTail tail =
                new JournalTail(new JournalPlace(in.number(), in.number(), in.number()), in.flag(), new ArrayList<>());
        for (int left = in.u32(); left > 0; left--) {
            tail.entries.add(in.blob());
        }
        return tail;
    }
}
