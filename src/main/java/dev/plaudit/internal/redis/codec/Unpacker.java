package dev.plaudit.internal.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plaudit.model.Moment;
import io.vertx.redis.client.Response;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what Lua's {@code struct.pack} writes: see {@code common.lua}. */
public final class Unpacker {
    private static final List<EntryStatus> STATUSES = List.of(EntryStatus.values());

    private final byte[] array;
    private final ByteBuffer bytes;

    public Unpacker(Response reply) {
        this(reply.toBytes());
    }

    public Unpacker(byte[] array) {
        this.array = array;
        bytes = ByteBuffer.wrap(array);
    }

    public boolean hasMore() {
        return bytes.hasRemaining();
    }

    public int u8() {
        return Byte.toUnsignedInt(bytes.get());
    }

    public boolean flag() {
        return u8() == 1;
    }

    public int u16() {
        return Short.toUnsignedInt(bytes.getShort());
    }

    public int u32() {
        return bytes.getInt();
    }

    public long number() {
        return (long) bytes.getDouble();
    }

    public String text() {
        return requireNonNull(optionalText());
    }

    public long i64() {
        return bytes.getLong();
    }

    /** Bytes after their length in four bytes. */
    public byte[] blob() {
        return raw(u32());
    }

    /** The same with two. */
    public byte[] shortBlob() {
        return raw(u16());
    }

    private byte[] raw(int length) {
        skip(length);
        return Arrays.copyOfRange(array, position() - length, position());
    }

    public @Nullable String optionalText() {
        int start = bytes.position();
        int end = start;
        while (array[end] != 0) {
            end++;
        }
        bytes.position(end + 1);
        return end == start ? null : new String(array, start, end - start, UTF_8);
    }

    public EntryStatus status() {
        return STATUSES.get(u8());
    }

    public int position() {
        return bytes.position();
    }

    public void skip(int count) {
        bytes.position(bytes.position() + count);
    }

    @Nullable
    Long optionalNumber() {
        return flag() ? i64() : null;
    }

    @Nullable
    Moment optionalTime() {
        return flag() ? new Moment(i64()) : null;
    }

    public Map<String, Integer> choice() {
        return ChoiceText.decode(optionalText());
    }
}
