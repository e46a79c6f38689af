package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.ResourceEdit;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a script call did with one resource. Its bytes are both the call's reply and the journal's record, and hold only
 * the tally before: reading them replays the steps, which spares Redis writing a tally for each.
 */
public record JournalRecord(ResourceEdit edit, List<WriteResult> steps) {
    private static final List<WriteResult.Kind> KINDS = List.of(WriteResult.Kind.values());
    private static final List<Change.Op> OPS =
            List.of(Change.Op.LIKE, Change.Op.UNLIKE, Change.Op.REACT, Change.Op.OWNER);
    public static final List<Change.Source> SOURCES =
            List.of(Change.Source.USER, Change.Source.IMPORT, Change.Source.ADMIN);

    public static JournalRecord read(Unpacker in, int partition) {
        Resource resource = Resource.named(in.text());
        Tally before = in.tally();
        Tally tally = before;
        List<WriteResult> steps = new ArrayList<>(2);
        List<Change> changes = new ArrayList<>(2);
        for (int op = in.u16(); op != 0; op = in.u16()) {
            int code = in.u8();
            WriteResult.Kind kind = KINDS.get(code);
            Change.Source source = SOURCES.get(in.u8());
            long version = in.number();
            Moment likedAt = new Moment(in.number());
            String who = in.optionalText();
            String reaction = in.optionalText();
            String previous = in.optionalText();
            if (kind.isChange()) {
                boolean owned = kind == WriteResult.Kind.OWNED;
                tally = owned ? new Tally(version, who, tally.reactions()) : tally.moved(version, previous, reaction);
                changes.add(new Change(
                        Change.eventId(version, partition),
                        OPS.get(code),
                        source,
                        resource.type(),
                        resource.id(),
                        owned ? null : who,
                        reaction == null ? previous : reaction,
                        tally.owner(),
                        owned ? null : likedAt,
                        new Moment(version),
                        tally.count(),
                        version,
                        null,
                        previous == null ? null : Map.of(previous, 1),
                        null,
                        null,
                        null));
            }
            steps.add(new WriteResult(op, kind, reaction == null ? Stance.NONE : Stance.of(reaction, likedAt), tally));
        }
        return new JournalRecord(new ResourceEdit(resource, partition, before, tally, changes), steps);
    }
}
