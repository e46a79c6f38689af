package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import java.util.LinkedHashMap;
import java.util.Map;

/** A tally in an entry's header and in the journal: version, count, the attributes and the counters. */
public final class TallyBytes {
    private TallyBytes() {}

    static void write(Packer out, Tally tally) {
        writeAttributes(out.number(tally.version()).number(tally.count()), tally);
        out.shortBlob(counters -> tally.reactions()
                .forEach((reaction, users) -> counters.text(reaction)
                        .number(users)
                        .number(tally.amounts().getOrDefault(reaction, 0L))));
    }

    /** Equal attributes give equal bytes, which is all that the script knows of them. */
    static void writeAttributes(Packer out, Tally tally) {
        out.shortBlob(blob -> {
            if (tally.hasAttributes()) {
                writeValues(blob.text(tally.owner()), tally.attributes()).optionalTime(tally.frozenUntil());
            }
        });
    }

    static Packer writeValues(Packer out, Attributes values) {
        return out.text(values.parent())
                .optionalNumber(values.base())
                .flag(values.locked() != null)
                .text(values.scope())
                .flag(values.trashed() != null)
                .optionalTime(values.createdAt());
    }

    static Attributes readValues(Unpacker in) {
        return new Attributes(
                in.optionalText(),
                in.optionalNumber(),
                in.flag() ? true : null,
                in.optionalText(),
                in.flag() ? true : null,
                in.optionalTime());
    }

    public static Tally read(Unpacker in) {
        long version = in.number();
        long count = in.number();
        boolean hasAttributes = in.u16() > 0;
        String owner = hasAttributes ? in.optionalText() : null;
        Attributes attributes = hasAttributes ? readValues(in) : Attributes.NONE;
        Moment frozenUntil = hasAttributes ? in.optionalTime() : null;
        Map<String, Long> reactions = Map.of();
        Map<String, Long> amounts = Map.of();
        for (int end = in.u16() + in.position(); in.position() < end; ) {
            String reaction = in.text();
            reactions = with(reactions, reaction, in.number());
            amounts = with(amounts, reaction, in.number());
        }
        return new Tally(version, owner, reactions, count, amounts, attributes, frozenUntil);
    }

    /** Most tallies have one reaction, and a node's copy holds very many, so the first makes no hash table. */
    private static Map<String, Long> with(Map<String, Long> numbers, String reaction, long number) {
        if (numbers.isEmpty()) {
            return Map.of(reaction, number);
        }
        Map<String, Long> more = numbers.size() == 1 ? new LinkedHashMap<>(numbers) : numbers;
        more.put(reaction, number);
        return more;
    }
}
