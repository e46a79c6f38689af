package dev.plaudit.internal.redis.codec;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a script call did with one resource. Its bytes are both the call's reply and the journal's record, and hold only
 * the tally before: reading them replays the steps, which spares Redis writing a tally for each.
 *
 * @param results one for each op
 */
public record JournalRecord(ResourceEdit edit, List<WriteResult> results) {
    static final List<Change.Source> SOURCES = List.of(Change.Source.USER, Change.Source.IMPORT, Change.Source.ADMIN);
    static final int SAVE_HIDDEN = 1;
    static final int DROP_HIDDEN = 2;
    static final int REDUCE_HIDDEN = 3;

    private static final List<WriteOutcome> OUTCOMES = List.of(WriteOutcome.values());

    /** @param lead how far its versions are ahead of the time */
    public static JournalRecord read(Unpacker in, int partition, long lead) {
        EditBuilder edit = new EditBuilder(Resource.named(in.text()), partition, lead, in.tally());
        List<WriteResult> results = new ArrayList<>(2);
        for (int op = in.u16(); op != 0; op = in.u16()) {
            WriteResult result = readStep(in, edit);
            // An op may take several steps, and its last is its result.
            if (op == results.size()) {
                results.remove(op - 1);
            }
            results.add(result);
        }
        return new JournalRecord(edit.build(), results);
    }

    private static WriteResult readStep(Unpacker in, EditBuilder edit) {
        WriteOutcome outcome = OUTCOMES.get(in.u8());
        Change.Source source = SOURCES.get(in.u8());
        long version = in.number();
        if (outcome == WriteOutcome.OWNED) {
            edit.changeAttributes(source, version, in.optionalText(), in.attributes());
            return new WriteResult(outcome, Stance.NONE, edit.tally());
        }
        Moment likedAt = new Moment(in.number());
        String user = requireNonNullElse(in.optionalText(), "");
        Map<String, Integer> choice = in.choice();
        Map<String, Integer> previous = in.choice();
        long stamp = in.number();
        int hidden = in.u8();
        if (outcome.isChange()) {
            edit.changeLike(source, version, user, likedAt, previous, choice);
        }
        if (stamp != 0) {
            edit.changeStamp(version, user, stamp);
        }
        if (hidden == DROP_HIDDEN || (hidden == SAVE_HIDDEN && outcome == WriteOutcome.UNLIKED)) {
            // A like that is being hidden is newer than any that was hidden before.
            edit.changeHidden(version, new ResourceEdit.HiddenEdit(user, Stance.NONE, null));
        }
        if (hidden == SAVE_HIDDEN) {
            edit.changeHidden(version, new ResourceEdit.HiddenEdit(user, Choices.stance(previous, likedAt), null));
        } else if (hidden == REDUCE_HIDDEN) {
            edit.changeHidden(version, new ResourceEdit.HiddenEdit(user, Stance.NONE, Choices.earliest(previous)));
        }
        return new WriteResult(outcome, Choices.stance(choice, likedAt), edit.tally());
    }
}
