package dev.plaudit.internal.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Stance;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what Lua's {@code struct.unpack} reads: see {@code common.lua}. */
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
        return text(user).fingerprint(LikerFilter.fingerprint(user));
    }

    public Packer fingerprint(long fingerprint) {
        room(8).putLong(fingerprint);
        return this;
    }

    public Packer raw(byte[] value) {
        room(value.length).put(value);
        return this;
    }

    Packer tally(Tally tally) {
        Attributes attributes = tally.attributes();
        number(tally.version()).number(tally.count()).text(tally.owner()).text(attributes.parent());
        number(attributes.base() == null ? -1 : attributes.base()).flag(attributes.locked() != null);
        Map<String, Long> reactions = tally.reactions().isEmpty() ? Map.of("like", 0L) : tally.reactions();
        reactions.forEach((reaction, users) ->
                text(reaction).number(users).number(tally.amounts().getOrDefault(reaction, 0L)));
        return text(null);
    }

    public Packer stance(Stance stance) {
        return number(stance.likedAt() == null ? 0 : stance.likedAt().micros())
                .text(ChoiceText.encode(Choices.of(stance)));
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
