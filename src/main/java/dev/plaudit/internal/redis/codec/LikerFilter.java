package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.runtime.Digests;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A Bloom filter of a resource's likers, as {@code entry.lua} reads it: it says for certain that a user is not among them.
 * It takes fingerprints, so it holds nobody's id.
 */
public final class LikerFilter {
    /** Of a filter in Redis. */
    public static final int MIN_WORDS = 256;

    /** 8 MiB. It says "maybe" to under 1% of strangers up to four million likers, and to more beyond. */
    public static final int MAX_WORDS = 1 << 21;

    private final int[] words;
    private long filled;

    /** Leaves room to grow fourfold. */
    public LikerFilter(long likers, int minWords) {
        words = new int[(int) Math.min(Math.max(4 * likers, minWords), MAX_WORDS)];
        Arrays.fill(words, -1);
    }

    public LikerFilter(byte[] fromRedis) {
        words = new int[fromRedis.length / Integer.BYTES];
        ByteBuffer.wrap(fromRedis).asIntBuffer().get(words);
    }

    public static boolean fits(int words, long likers) {
        return words > 0 && (likers <= words || words == MAX_WORDS);
    }

    /** Where a user goes in a filter of any size: the high half picks the word, and the low half is four bits of it. */
    public static long fingerprint(String user) {
        ByteBuffer digest = ByteBuffer.wrap(Digests.of("SHA-1", user));
        long hash = digest.getInt();
        int bits = digest.getInt() >>> 12;
        int mask = (1 << bits) | (1 << (bits >>> 5)) | (1 << (bits >>> 10)) | (1 << (bits >>> 15));
        return hash << 32 | Integer.toUnsignedLong(mask);
    }

    public void add(long fingerprint) {
        words[place(fingerprint)] &= ~(int) fingerprint;
        filled++;
    }

    public boolean mayContain(long fingerprint) {
        return (words[place(fingerprint)] & (int) fingerprint) == 0;
    }

    /** How many were added. */
    public long filled() {
        return filled;
    }

    public int sizeInWords() {
        return words.length;
    }

    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * words.length);
        bytes.asIntBuffer().put(words);
        return bytes.array();
    }

    private int place(long fingerprint) {
        return (int) ((fingerprint >>> 32) % words.length);
    }
}
