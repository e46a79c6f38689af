package dev.plaudit.redis;

import dev.plaudit.model.Change;
import dev.plaudit.model.Edit;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;
import java.util.ArrayList;
import java.util.List;

/**
 * What a script call did with one resource. Its bytes are both the call's reply and the journal's record, and hold only
 * the tally before: reading them replays the steps, which spares Redis writing a tally for each.
 */
record Run(Edit edit, List<Step> steps) {
    private static final List<Step.Kind> KINDS = List.of(Step.Kind.values());
    private static final List<Change.Op> OPS =
            List.of(Change.Op.LIKE, Change.Op.UNLIKE, Change.Op.REACT, Change.Op.OWNER);
    static final List<Change.Source> SOURCES = List.of(Change.Source.USER, Change.Source.IMPORT, Change.Source.ADMIN);

    static Run read(Unpacker in, int partition) {
        Resource resource = Resource.named(in.text());
        Tally before = in.tally();
        Tally tally = before;
        List<Step> steps = new ArrayList<>(2);
        List<Change> changes = new ArrayList<>(2);
        for (int op = in.u16(); op != 0; op = in.u16()) {
            int code = in.u8();
            Step.Kind kind = KINDS.get(code);
            Change.Source source = SOURCES.get(in.u8());
            long version = in.number();
            Moment likedAt = new Moment(in.number());
            String who = in.optionalText();
            String reaction = in.optionalText();
            String previous = in.optionalText();
            if (kind.isChange()) {
                boolean owned = kind == Step.Kind.OWNED;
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
                        version));
            }
            steps.add(new Step(op, kind, reaction == null ? Stance.NONE : Stance.of(reaction, likedAt), tally));
        }
        return new Run(new Edit(resource, partition, before, tally, changes), steps);
    }
}
