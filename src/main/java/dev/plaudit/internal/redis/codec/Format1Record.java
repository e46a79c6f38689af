package dev.plaudit.internal.redis.codec;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import java.util.Map;
import java.util.TreeMap;

/** Reads a journal record of format 1, which knew only plain likes and owners. */
final class Format1Record {
    private static final int OWNED = 3;

    private Format1Record() {}

    static ResourceEdit read(Unpacker in, int partition) {
        EditBuilder edit = new EditBuilder(Resource.named(in.text()), partition, 0, tally(in));
        while (in.u16() != 0) {
            int outcome = in.u8();
            Change.Source source = JournalRecord.SOURCES.get(in.u8());
            long version = in.number();
            Moment likedAt = new Moment(in.number());
            String userOrOwner = in.optionalText();
            Map<String, Integer> choice = in.choice();
            Map<String, Integer> previous = in.choice();
            if (outcome == OWNED) {
                edit.changeAttributes(source, version, userOrOwner, Attributes.NONE);
            } else if (outcome < OWNED) {
                edit.changeLike(source, version, requireNonNull(userOrOwner), likedAt, previous, choice);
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
