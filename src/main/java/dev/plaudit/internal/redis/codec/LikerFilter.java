package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.runtime.Digests;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A membership filter as {@code formats.lua} reads it, built here from all the likers of a large resource. */
public final class LikerFilter {
    public static final int MIN_WORDS = 256;
    /** 8 MiB. It says "maybe" to under 1% of strangers up to four million likers, and to more beyond. */
    public static final int MAX_WORDS = 1 << 21;

    private final int[] words;
    private long filled;

    /** Leaves room to grow fourfold. */
    public LikerFilter(long likers) {
        words = new int[(int) Math.min(Math.max(2 * likers, MIN_WORDS), MAX_WORDS)];
        Arrays.fill(words, -1);
    }

    public static boolean fits(int words, long likers) {
        return words > 0 && (likers <= 2L * words || words == MAX_WORDS);
    }

    /** Where a user goes in a filter of any size: which word, and which four bits of it. */
    record Slot(int hash, int mask) {
        static Slot of(String user) {
            ByteBuffer digest = ByteBuffer.wrap(Digests.of("SHA-1", user));
            int hash = digest.getInt();
            int bits = digest.getInt() >>> 12;
            return new Slot(hash, (1 << bits) | (1 << (bits >>> 5)) | (1 << (bits >>> 10)) | (1 << (bits >>> 15)));
        }
    }

    public void add(String user) {
        Slot slot = Slot.of(user);
        words[Integer.remainderUnsigned(slot.hash, words.length)] &= ~slot.mask;
        filled++;
    }

    public long filled() {
        return filled;
    }

    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(4 * words.length);
        bytes.asIntBuffer().put(words);
        return bytes.array();
    }
}
