package dev.plaudit.internal.redis.upgrade;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import java.util.Map;
import java.util.TreeMap;

/** Reads the journal records of format 1, which knew only plain likes and owners. */
final class Format1Records implements JournalEntry.RecordReader {
    private static final int OWNED = 3;

    @Override
    public long clockSkew(Unpacker in) {
        return 0;
    }

    @Override
    public ResourceEdit read(Unpacker in, int partition, long clockSkew) {
        EditBuilder edit = new EditBuilder(Resource.named(in.text()), partition, clockSkew, tally(in), null);
        while (in.u16() != 0) {
            int outcome = in.u8();
            Change.Source source = Format2Records.SOURCES.get(in.u8());
            long version = in.number();
            Moment likedAt = new Moment(in.number());
            String userOrOwner = in.optionalText();
            Map<String, Integer> choice = in.choice();
            Map<String, Integer> previous = in.choice();
            if (outcome == OWNED) {
                edit.apply(version, new Effect.AttributeChange(source, userOrOwner, Attributes.NONE));
            } else if (outcome < OWNED) {
                edit.apply(
                        version, new Effect.LikeChange(source, requireNonNull(userOrOwner), previous, choice, likedAt));
            }
        }
        return edit.build();
    }

    private static Tally tally(Unpacker in) {
        long version = in.number();
        String owner = in.optionalText();
        Map<String, Long> reactions = new TreeMap<>();
        for (String reaction = in.optionalText(); reaction != null; reaction = in.optionalText()) {
            reactions.put(reaction, in.number());
        }
        return Tally.ofPlainLikes(version, owner, reactions);
    }
}
