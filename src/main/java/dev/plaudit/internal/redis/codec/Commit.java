package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.rules.Draft;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.model.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A draft on its way to {@code commit.lua}, which takes all of it or none. It holds if the resource's attributes are the
 * ones assumed, and none of its users has changed since the version that the draft started from. A guess starts from
 * version 0, and holds if the entry is sure that they have no like.
 *
 * @param revision the partition's, when the blocks that the draft went by were read
 * @param deadline after which it must not be applied
 */
public record Commit(Resource resource, Draft draft, long revision, Deadline deadline) {
    /** Writes one resource's commits: how many users and commits, and after their length the users and then each commit. */
    public static void pack(Packer out, List<Commit> commits, long userPinMicros, long bulkPinMicros) {
        int users = 0;
        for (Commit commit : commits) {
            users += commit.draft.users().size();
        }
        out.u16(users).u16(commits.size()).blob(body -> {
            commits.forEach(commit -> commit.draft.users().keySet().forEach(body::user));
            commits.forEach(commit -> commit.pack(body, userPinMicros, bulkPinMicros));
        });
    }

    private void pack(Packer out, long userPinMicros, long bulkPinMicros) {
        Tally assumed = draft.start().tally();
        boolean isBulk =
                draft.start().author().origin().isBulk() || draft.users().isEmpty();
        TallyBytes.writeAttributes(out.number(revision).number(assumed.version()), assumed);
        TallyBytes.writeAttributes(out, draft.tally());
        out.u16((int) (draft.tally().count() - assumed.count())).u16(draft.changingOps());
        out.blob(steps -> draft.effects().forEach(effect -> EffectBytes.write(steps, effect)))
                .u16(draft.effects().size());
        out.flag(isBulk)
                .u32((int) (isBulk ? bulkPinMicros : userPinMicros))
                .u16(draft.users().size())
                .u16(draft.gains().size());
        packUsers(out);
        draft.gains()
                .forEach(gain -> out.text(gain.reaction())
                        .u32(gain.users())
                        .u32(gain.amount())
                        .u8(gain.limit()));
    }

    /** The script gives a member the version of its last step, and a new like the time of the step that made it. */
    private void packUsers(Packer out) {
        Map<String, Integer> lastSteps = new HashMap<>(2);
        Map<String, Integer> likeSteps = new HashMap<>(2);
        for (int step = 1; step <= draft.effects().size(); step++) {
            if (draft.effects().get(step - 1) instanceof Effect.UserEffect effect) {
                lastSteps.put(effect.user(), step);
                if (effect instanceof Effect.LikeChange like && like.from().isEmpty()) {
                    likeSteps.put(effect.user(), step);
                }
            }
        }
        draft.users()
                .forEach((user, state) -> out.u16(lastSteps.getOrDefault(user, 0))
                        .u16(state.likes() && state.likedAt() == null ? likeSteps.getOrDefault(user, 0) : 0)
                        .number(
                                state.likedAt() == null
                                        ? Member.NO_LIKE
                                        : state.likedAt().micros())
                        .shortBlob(rest -> Member.writeRest(rest, state)));
    }
}
