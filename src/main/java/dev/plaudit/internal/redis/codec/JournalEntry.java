package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.Edits;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import java.util.ArrayList;

/**
 * What one script call appended to one partition's journal. Its head is the same in every format.
 *
 * @param follows the version that the entry before it ends at, so that a gap or a fork shows
 * @param written how many changes the partition had journaled by its end
 */
public record JournalEntry(long follows, long ends, long written, Unpacker body) {
    /** Reads a resource's record, and leaves the input at the next. */
    public interface RecordReader {
        ResourceEdit read(Unpacker in, int partition, long clockSkew);

        /** Reads how far the entry's versions are ahead of the time. */
        default long clockSkew(Unpacker in) {
            return in.number();
        }
    }

    /** Throws if the bytes are too few. */
    public static JournalEntry of(byte[] bytes) {
        Unpacker in = new Unpacker(bytes);
        return new JournalEntry(in.number(), in.number(), in.number(), in);
    }

    /** A record is the resource's name, the version before its first step, the tally as it was, and the steps. */
    public static RecordReader reader(TypeCatalog types) {
        return (in, partition, clockSkew) -> {
            Resource resource = Resource.named(in.text());
            long version = in.number();
            EditBuilder edit = new EditBuilder(
                    resource, partition, clockSkew, TallyBytes.read(in), types.of(resource.type())::score);
            for (int end = in.u32() + in.position(); in.position() < end; ) {
                edit.apply(++version, EffectBytes.read(in));
            }
            return edit.build();
        };
    }

    /** Can be called once. Throws if the bytes are not an entry. */
    public Edits decode(int partition, RecordReader records) {
        long clockSkew = records.clockSkew(body);
        Edits edits = new Edits(new ArrayList<>(), new ArrayList<>(0));
        long last = follows;
        while (body.hasMore()) {
            ResourceEdit edit = records.read(body, partition, clockSkew);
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
        return edits;
    }
}
