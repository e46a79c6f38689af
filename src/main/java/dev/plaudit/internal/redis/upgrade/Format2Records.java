package dev.plaudit.internal.redis.upgrade;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Reads the journal records of format 2, whose steps each held an op's outcome with its stamp and its hidden like. */
final class Format2Records implements JournalEntry.RecordReader {
    static final List<Change.Source> SOURCES = List.of(Change.Source.USER, Change.Source.IMPORT, Change.Source.ADMIN);

    /** Outcomes. Those below changed a like, and those above did not. */
    private static final int OWNED = 3;

    private static final int SAVE_HIDDEN = 1;
    private static final int DROP_HIDDEN = 2;
    private static final int REDUCE_HIDDEN = 3;

    @Override
    public ResourceEdit read(Unpacker in, int partition, long clockSkew) {
        EditBuilder edit = new EditBuilder(Resource.named(in.text()), partition, clockSkew, tally(in), null);
        while (in.u16() != 0) {
            int outcome = in.u8();
            Change.Source source = SOURCES.get(in.u8());
            long version = in.number();
            List<Effect> effects = outcome == OWNED
                    ? List.of(new Effect.AttributeChange(source, in.optionalText(), attributes(in)))
                    : ofUser(in, source, outcome < OWNED);
            effects.forEach(effect -> edit.apply(version, effect));
        }
        return edit.build();
    }

    private static List<Effect> ofUser(Unpacker in, Change.Source source, boolean changesLike) {
        Moment likedAt = new Moment(in.number());
        String user = Objects.requireNonNullElse(in.optionalText(), "");
        Map<String, Integer> choice = in.choice();
        Map<String, Integer> previous = in.choice();
        long stamp = in.number();
        int hidden = in.u8();

        List<Effect> effects = new ArrayList<>();
        if (changesLike) {
            effects.add(new Effect.LikeChange(source, user, previous, choice, likedAt));
        }
        if (stamp != 0) {
            effects.add(stamp < 0 ? new Effect.StampRemoval(user) : new Effect.StampRaise(user, stamp));
        }
        if (hidden == DROP_HIDDEN || (hidden == SAVE_HIDDEN && changesLike)) {
            effects.add(new Effect.HiddenRemoval(user, null));
        }
        if (hidden == SAVE_HIDDEN) {
            effects.add(new Effect.HiddenSave(user, Choices.stance(previous, likedAt)));
        } else if (hidden == REDUCE_HIDDEN) {
            effects.add(new Effect.HiddenRemoval(user, Choices.earliest(previous)));
        }
        return effects;
    }

    private static Tally tally(Unpacker in) {
        long version = in.number();
        long count = in.number();
        String owner = in.optionalText();
        Attributes attributes = attributes(in);
        Map<String, Long> reactions = new TreeMap<>();
        Map<String, Long> amounts = new TreeMap<>();
        for (String reaction = in.optionalText(); reaction != null; reaction = in.optionalText()) {
            long users = in.number();
            long amount = in.number();
            if (users > 0) {
                reactions.put(reaction, users);
                amounts.put(reaction, amount);
            }
        }
        return new Tally(version, owner, reactions, count, amounts, attributes, null);
    }

    private static Attributes attributes(Unpacker in) {
        String parent = in.optionalText();
        long base = in.number();
        return Attributes.NONE
                .withParent(parent)
                .withBase(base < 0 ? null : base)
                .withLocked(in.flag());
    }
}
