package dev.plaudit.internal.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import io.vertx.redis.client.Response;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

    public long fingerprint() {
        return bytes.getLong();
    }

    /** Bytes after their length. */
    public byte[] blob() {
        byte[] blob = new byte[u32()];
        bytes.get(blob);
        return blob;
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

    Tally tally() {
        long version = number();
        long count = number();
        String owner = optionalText();
        Attributes attributes = attributes();
        Map<String, Long> reactions = new TreeMap<>();
        Map<String, Long> amounts = new TreeMap<>();
        for (String reaction = optionalText(); reaction != null; reaction = optionalText()) {
            long users = number();
            long amount = number();
            if (users > 0) {
                reactions.put(reaction, users);
                amounts.put(reaction, amount);
            }
        }
        return new Tally(version, owner, reactions, count, amounts, attributes);
    }

    Attributes attributes() {
        String parent = optionalText();
        long base = number();
        return Attributes.NONE
                .withParent(parent)
                .withBase(base < 0 ? null : base)
                .withLocked(flag());
    }

    Map<String, Integer> choice() {
        return ChoiceText.decode(optionalText());
    }

    /** Skips its version. */
    public Stance member() {
        number();
        Moment likedAt = new Moment(number());
        return Choices.stance(choice(), likedAt);
    }

    /** Users and their members, to the end of the reply. */
    public Map<String, Stance> members() {
        Map<String, Stance> members = new LinkedHashMap<>();
        while (hasMore()) {
            members.put(text(), member());
        }
        return members;
    }
}
