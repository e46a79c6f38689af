package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.StoredLike;

/**
 * The head of a cached resource.
 *
 * @param loadId a random number, which tells an entry from the one that is loaded after it has expired
 * @param newestForgotten the newest change that the entry has forgotten; MySQL's answers must be at least that new
 * @param holdsAfter the entry holds every like after this time, or all of them if it is {@link #HOLDS_ALL}
 * @param bare whether it was loaded without its likers
 * @param ordered whether commits keep its order up
 */
public record EntryHeader(
        long epoch,
        long loadId,
        long newestForgotten,
        long holdsAfter,
        int filterWords,
        boolean bare,
        boolean ordered,
        Tally tally) {
    public static final long HOLDS_ALL = -1;

    public static EntryHeader read(Unpacker in) {
        return new EntryHeader(
                in.number(),
                in.number(),
                in.number(),
                in.number(),
                in.u32(),
                in.u8() == 0,
                in.flag(),
                TallyBytes.read(in));
    }

    public void write(Packer out) {
        TallyBytes.write(
                out.number(epoch)
                        .number(loadId)
                        .number(newestForgotten)
                        .number(holdsAfter)
                        .u32(filterWords)
                        .flag(!bare)
                        .flag(ordered),
                tally);
    }

    /** An older answer from MySQL could contradict a change that the entry has forgotten since. */
    public boolean accepts(StoredLike stored) {
        return stored.asOf() >= newestForgotten;
    }

    public boolean holdsAll() {
        return holdsAfter == HOLDS_ALL;
    }
}
