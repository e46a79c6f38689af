package dev.plaudit.internal.redis.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import io.vertx.redis.client.Response;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads what Lua's {@code struct.pack} writes: see {@code formats.lua}. */
public final class Unpacker {
    private static final List<EntryStatus> PRESENCES = List.of(EntryStatus.values());

    private final byte[] array;
    private final ByteBuffer bytes;

    public Unpacker(Response reply) {
        array = reply.toBytes();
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

    int u16() {
        return Short.toUnsignedInt(bytes.getShort());
    }

    int u32() {
        return bytes.getInt();
    }

    public long number() {
        return (long) bytes.getDouble();
    }

    public String text() {
        return requireNonNull(optionalText());
    }

    @Nullable
    String optionalText() {
        int start = bytes.position();
        int end = start;
        while (array[end] != 0) {
            end++;
        }
        bytes.position(end + 1);
        return end == start ? null : new String(array, start, end - start, UTF_8);
    }

    public EntryStatus presence() {
        return PRESENCES.get(u8());
    }

    Tally tally() {
        long version = number();
        String owner = optionalText();
        Map<String, Long> reactions = new TreeMap<>();
        for (String reaction = optionalText(); reaction != null; reaction = optionalText()) {
            reactions.put(reaction, number());
        }
        return new Tally(version, owner, reactions);
    }

    public Stance member() {
        number();
        long likedAt = number();
        String reaction = optionalText();
        return reaction == null ? Stance.NONE : Stance.of(reaction, new Moment(likedAt));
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
