package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.write.Edits;
import dev.plaudit.internal.value.write.ResourceEdit;
import java.util.ArrayList;
import java.util.function.Supplier;

/**
 * What one script call appended to one partition's journal.
 *
 * @param follows the version that the entry before it ends at, so that a gap or a fork shows
 */
public record JournalEntry(long follows, long ends, Edits edits) {
    /** Throws if the bytes are not an entry. */
    public static JournalEntry read(Unpacker in, int partition) {
        long follows = in.number();
        long ends = in.number();
        in.number(); // changes written so far
        long lead = in.number();
        return of(
                follows, ends, in, () -> JournalRecord.read(in, partition, lead).edit());
    }

    /** An entry as the first release wrote it. */
    public static JournalEntry readFormat1(Unpacker in, int partition) {
        long follows = in.number();
        long ends = in.number();
        in.number();
        return of(follows, ends, in, () -> Format1Record.read(in, partition));
    }

    private static JournalEntry of(long follows, long ends, Unpacker in, Supplier<ResourceEdit> next) {
        Edits edits = new Edits(new ArrayList<>(), new ArrayList<>(0));
        long last = follows;
        while (in.hasMore()) {
            ResourceEdit edit = next.get();
            last = edit.after().version();
            if (ProfileEntries.holdsAProfile(edit.resource())) {
                edits.profiles().add(ProfileEntries.edit(edit));
            } else {
                edits.resources().add(edit);
            }
        }
        if (last != ends || ends <= follows) {
            throw new IllegalArgumentException("its records do not end at its version");
        }
        return new JournalEntry(follows, ends, edits);
    }
}
