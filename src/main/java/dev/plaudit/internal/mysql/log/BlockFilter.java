package dev.plaudit.internal.mysql.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.mysql.connection.Sql;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of the types, resources, users and owners in one block of the log. Its size and its hash are part of
 * the stored format. With every user and resource different, it takes about one stranger in a thousand for a member.
 */
final class BlockFilter {

    static final int CHANGES = 1024;

    private static final int BYTES = 4096;
    private static final int BITS_PER_VALUE = 6;

    /** The log's columns that are indexed. A column's place in the list seeds the hash of its values. */
    static final List<String> COLUMNS = List.of("type", "resource_id", "user_id", "owner_id");

    private final byte[] bits = new byte[BYTES];

    static Buffer matchingAll() {
        byte[] ones = new byte[BYTES];
        Arrays.fill(ones, (byte) 0xFF);
        return Buffer.buffer(ones);
    }

    /** Adds a condition on the column {@code bits} that holds wherever the block may have that value. */
    static Sql mayContain(Sql sql, String column, String value) {
        long hash = hash(COLUMNS.indexOf(column), value.getBytes(UTF_8));
        sql.add("(TRUE");
        for (int n = 0; n < BITS_PER_VALUE; n++) {
            int bit = bit(hash, n);
            sql.add("AND ASCII(SUBSTRING(bits, ?, 1)) & ?", bit / 8 + 1, 1 << (bit % 8));
        }
        return sql.add(")");
    }

    static BlockFilter of(List<LoggedChange> changes) {
        BlockFilter filter = new BlockFilter();
        changes.stream().map(LoggedChange::type).distinct().forEach(type -> filter.add(0, type));
        for (LoggedChange change : changes) {
            filter.add(1, change.id());
            filter.add(2, change.user());
            filter.add(3, change.owner());
        }
        return filter;
    }

    /** @param column its place in {@link #COLUMNS} */
    private void add(int column, @Nullable String value) {
        if (value == null) {
            return;
        }
        long hash = hash(column, value.getBytes(UTF_8));
        for (int n = 0; n < BITS_PER_VALUE; n++) {
            int bit = bit(hash, n);
            bits[bit / 8] |= (byte) (1 << (bit % 8));
        }
    }

    Buffer toBuffer() {
        return Buffer.buffer(bits);
    }

    private static long hash(int column, byte[] value) {
        CRC32C crc = new CRC32C();
        crc.update(value);
        return crc.getValue() << 8 | column << 3;
    }

    /** SplitMix64's finalizer, since the CRCs of similar ids are too regular to be used as they are. */
    private static int bit(long hash, int n) {
        long mixed = hash | n;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return (int) (mixed ^ (mixed >>> 31)) & (8 * BYTES - 1);
    }
}
