package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.StoredLike;

/**
 * The head of a cached resource.
 *
 * @param dropped the newest change that the entry has forgotten; MySQL's answers must be at least that new
 * @param floor the entry holds every like after this time, or all of them if it is {@link #WHOLE}
 * @param bare whether it was loaded without its likers
 */
public record EntryHeader(long epoch, long dropped, long floor, int filterWords, boolean bare, Tally tally) {
    public static final long WHOLE = -1;

    public static EntryHeader read(Unpacker in) {
        long epoch = in.number();
        long dropped = in.number();
        long floor = in.number();
        int filterWords = in.u32();
        boolean bare = in.u8() == 0;
        in.flag(); // whether its likers are in order
        return new EntryHeader(epoch, dropped, floor, filterWords, bare, in.tally());
    }

    public byte[] toBytes() {
        Packer out = new Packer().number(epoch).number(dropped).number(floor).u32(filterWords);
        return out.flag(!bare).flag(false).tally(tally).toBytes();
    }

    public boolean accepts(StoredLike stored) {
        return stored.asOf() >= dropped;
    }

    public boolean isWhole() {
        return floor == WHOLE;
    }
}
