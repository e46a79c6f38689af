package dev.plaudit.internal.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.model.Moment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes what Lua's {@code struct.unpack} reads: see {@code common.lua}. */
public final class Packer {
    private ByteBuffer bytes = ByteBuffer.allocate(256);

    public Packer u8(int value) {
        room(1).put((byte) value);
        return this;
    }

    public Packer flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    public Packer u16(int value) {
        room(2).putShort((short) value);
        return this;
    }

    public Packer u32(int value) {
        room(4).putInt(value);
        return this;
    }

    public Packer number(long value) {
        room(8).putDouble((double) value);
        return this;
    }

    /** No id or name is empty, so that stands for null. */
    public Packer text(@Nullable String value) {
        return (value == null ? this : raw(value.getBytes(UTF_8))).u8(0);
    }

    /** The id and its fingerprint. */
    public Packer user(String user) {
        return text(user).i64(LikerFilter.fingerprint(user));
    }

    /** Exact, but not for Lua to compute with. */
    public Packer i64(long value) {
        room(8).putLong(value);
        return this;
    }

    Packer optionalNumber(@Nullable Long value) {
        return value == null ? flag(false) : flag(true).i64(value);
    }

    Packer optionalTime(@Nullable Moment value) {
        return optionalNumber(value == null ? null : value.micros());
    }

    Packer choice(Map<String, Integer> choice) {
        return text(ChoiceText.encode(choice));
    }

    /** Writes the length in two bytes, and then whatever the writer adds. */
    public Packer shortBlob(Consumer<Packer> writer) {
        int start = u16(0).size();
        writer.accept(this);
        bytes.putShort(start - 2, (short) (size() - start));
        return this;
    }

    /** The same with four. */
    public Packer blob(Consumer<Packer> writer) {
        int start = u32(0).size();
        writer.accept(this);
        bytes.putInt(start - 4, size() - start);
        return this;
    }

    public Packer raw(byte[] value) {
        room(value.length).put(value);
        return this;
    }

    public int size() {
        return bytes.position();
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private ByteBuffer room(int needed) {
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * (bytes.position() + needed)).put(bytes.flip());
        }
        return bytes;
    }
}
