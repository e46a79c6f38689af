package dev.plaudit.internal.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes what Lua's {@code struct.unpack} reads: see {@code formats.lua}. */
public final class Packer {
    private ByteBuffer bytes = ByteBuffer.allocate(96);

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

    Packer u32(int value) {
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

    public Packer user(String user) {
        LikerFilter.Slot slot = LikerFilter.Slot.of(user);
        return text(user).u32(slot.hash()).u32(slot.mask());
    }

    public Packer raw(byte[] value) {
        room(value.length).put(value);
        return this;
    }

    Packer tally(Tally tally) {
        number(tally.version()).text(tally.owner());
        tally.reactions().forEach((reaction, count) -> text(reaction).number(count));
        return text(null);
    }

    public Packer stance(Stance stance) {
        return number(stance.likedAt() == null ? 0 : stance.likedAt().micros()).text(stance.reaction());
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
