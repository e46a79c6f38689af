package dev.plaudit.internal.redis.codec;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.model.Change;
import java.util.List;

/** An effect as a step in the journal. This is part of the stored format. */
final class EffectBytes {
    private static final List<Change.Source> SOURCES =
            List.of(Change.Source.USER, Change.Source.IMPORT, Change.Source.ADMIN);

    private EffectBytes() {}

    static void write(Packer out, Effect effect) {
        if (effect instanceof Effect.LikeChange like) {
            out.u8('L')
                    .u8(SOURCES.indexOf(like.source()))
                    .text(like.user())
                    .choice(like.from())
                    .choice(like.to())
                    .optionalTime(like.likedAt());
        } else if (effect instanceof Effect.AttributeChange set) {
            TallyBytes.writeValues(out.u8('A').u8(SOURCES.indexOf(set.source())).text(set.owner()), set.attributes());
        } else if (effect instanceof Effect.FreezeChange freeze) {
            out.u8('F').optionalTime(freeze.until());
        } else if (effect instanceof Effect.StampRaise raise) {
            out.u8('S').text(raise.user()).i64(raise.stamp());
        } else if (effect instanceof Effect.StampRemoval removal) {
            out.u8('s').text(removal.user());
        } else if (effect instanceof Effect.HiddenSave save) {
            out.u8('H')
                    .text(save.user())
                    .choice(Choices.of(save.like()))
                    .optionalTime(save.like().likedAt());
        } else if (effect instanceof Effect.HiddenRemoval removal) {
            out.u8('h').text(removal.user()).text(removal.reaction());
        } else if (effect instanceof Effect.TransferStart start) {
            out.u8('T')
                    .text(start.user())
                    .text(start.target())
                    .i64(start.merge())
                    .text(start.contents().encode());
        } else {
            Effect.TransferEnd end = (Effect.TransferEnd) effect;
            out.u8('t').text(end.user()).i64(end.merge());
        }
    }

    static Effect read(Unpacker in) {
        return switch (in.u8()) {
            case 'L' ->
                new Effect.LikeChange(SOURCES.get(in.u8()), in.text(), in.choice(), in.choice(), in.optionalTime());
            case 'A' -> new Effect.AttributeChange(SOURCES.get(in.u8()), in.optionalText(), TallyBytes.readValues(in));
            case 'F' -> new Effect.FreezeChange(in.optionalTime());
            case 'S' -> new Effect.StampRaise(in.text(), in.i64());
            case 's' -> new Effect.StampRemoval(in.text());
            case 'H' ->
                new Effect.HiddenSave(in.text(), Choices.stance(in.choice(), requireNonNull(in.optionalTime())));
            case 'h' -> new Effect.HiddenRemoval(in.text(), in.optionalText());
            case 'T' -> new Effect.TransferStart(in.text(), in.text(), in.i64(), Transfer.Contents.decode(in.text()));
            case 't' -> new Effect.TransferEnd(in.text(), in.i64());
            default -> throw new IllegalArgumentException("a step is of no known kind");
        };
    }
}
