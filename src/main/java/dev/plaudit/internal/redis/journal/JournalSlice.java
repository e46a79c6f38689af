package dev.plaudit.internal.redis.journal;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.value.write.Edits;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A stretch of one journal with no gap in it.
 *
 * @param follows the version that it continues; with no entries, the journal's end
 * @param ends the version of its last change
 */
public record JournalSlice(Marker marker, long follows, long ends, Edits edits) {
    public boolean isEmpty() {
        return ends == follows;
    }

    /**
     * Reads the reply of {@code read_journal.lua}. It ends before a gap, and before an entry that cannot be decoded, so the
     * next read starts there and finds it. Nothing is ever skipped.
     */
    static JournalSlice read(
            Response reply, int partition, String key, BiFunction<Unpacker, Integer, JournalEntry> decoder) {
        Unpacker head = new Unpacker(reply.get(0));
        Marker marker = Marker.read(head, partition, head.number());
        List<Edits> edits = new ArrayList<>();
        long follows = marker.tail();
        long ends = follows;
        for (int i = 1; i + 1 < reply.size(); i += 2) {
            JournalEntry entry;
            try {
                entry = decoder.apply(new Unpacker(reply.get(i + 1)), partition);
            } catch (RuntimeException damaged) {
                if (edits.isEmpty()) {
                    throw undecodable(key, reply.get(i).toString(), damaged);
                }
                break;
            }
            if (edits.isEmpty()) {
                follows = entry.follows();
            } else if (entry.follows() != ends) {
                break;
            }
            ends = entry.ends();
            edits.add(entry.edits());
        }
        return new JournalSlice(marker, follows, ends, Edits.concat(edits));
    }

    private static StoreException undecodable(String key, String id, RuntimeException cause) {
        return new StoreException(
                FailureKind.BUG,
                "the journal entry " + id + " in " + key + " cannot be decoded, so that partition's changes wait."
                        + " See \"A damaged journal\" in docs/operations.md",
                cause);
    }
}
