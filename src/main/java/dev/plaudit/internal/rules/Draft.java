package dev.plaudit.internal.rules;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Stance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Ops on one resource, decided one after another from a state that has been read or guessed. They commit as one. */
public final class Draft {
    /**
     * What to add to one reaction's numbers. These commute with other commits', so no writer waits for another.
     *
     * @param limit if the reaction is new to the resource, how many reactions it may then have
     */
    public record ReactionGain(String reaction, int users, int amount, int limit) {}

    /** @param user the state of the op's user afterwards */
    private record DecidedOp(Write.OnResource op, Decision decision, UserState user) {}

    private final Situation start;
    private final Map<String, UserState> users = new LinkedHashMap<>(2);
    private final List<DecidedOp> decided = new ArrayList<>(1);
    private final List<Effect> effects = new ArrayList<>(1);
    private final List<ReactionGain> gains = new ArrayList<>(1);
    private Tally tally;
    private int changingOps;
    private boolean changesAttributes;
    private boolean refusesAny;

    public Draft(List<Write.OnResource> ops, Situation start) {
        this.start = start;
        this.tally = start.tally();
        ops.forEach(this::add);
    }

    public Situation start() {
        return start;
    }

    /** Only what the ops themselves have changed is certain to be so after the commit. */
    public Tally tally() {
        return tally;
    }

    /** The users whom the decisions depend on, with their states afterwards. */
    public Map<String, UserState> users() {
        return users;
    }

    public List<Effect> effects() {
        return effects;
    }

    public List<ReactionGain> gains() {
        return gains;
    }

    public boolean changesAttributes() {
        return changesAttributes;
    }

    public int changingOps() {
        return changingOps;
    }

    public boolean refusesAny() {
        return refusesAny;
    }

    /**
     * What became of each op.
     *
     * @param edit stands at the tally that the commit found, and takes the effects
     * @param version the one before the first effect's
     */
    public List<OpResult> replay(EditBuilder edit, long version) {
        List<OpResult> results = new ArrayList<>(decided.size());
        long last = version;
        for (DecidedOp each : decided) {
            if (each.decision instanceof Decision.Acceptance accepted) {
                for (Effect effect : accepted.effects()) {
                    edit.apply(++last, effect);
                }
                boolean isNew = each.user.likes() && each.user.likedAt() == null;
                Stance stance = isNew
                        ? Choices.stance(each.user.choice(), edit.likedAt(((Write.OfUser) each.op).user()))
                        : each.user.stance();
                results.add(new WriteResult(accepted.outcome(), stance, edit.tally()));
            } else {
                results.add((Decision.Refusal) each.decision);
            }
        }
        return results;
    }

    private void add(Write.OnResource op) {
        Decision decision = Rules.decide(
                op, new Situation(start.type(), tally, this::user, start.blocks(), start.author(), start.now()));
        if (decision instanceof Decision.Acceptance accepted) {
            accepted.effects().forEach(this::apply);
            changingOps += accepted.effects().isEmpty() ? 0 : 1;
            decided.add(new DecidedOp(
                    op, decision, op instanceof Write.OfUser write ? user(write.user()) : UserState.NONE));
        } else {
            refusesAny = true;
            decided.add(new DecidedOp(op, decision, UserState.NONE));
        }
    }

    private UserState user(String user) {
        return users.computeIfAbsent(user, start.users());
    }

    private void apply(Effect effect) {
        effects.add(effect);
        if (effect instanceof Effect.UserEffect own) {
            users.put(own.user(), user(own.user()).after(own));
        }
        if (effect instanceof Effect.LikeChange like) {
            tally = tally.changed(tally.version(), like.from(), like.to());
            like.from().forEach((reaction, amount) -> {
                if (!like.to().containsKey(reaction)) {
                    gain(reaction, -1, -amount);
                }
            });
            like.to()
                    .forEach((reaction, amount) -> gain(
                            reaction,
                            like.from().containsKey(reaction) ? 0 : 1,
                            amount - like.from().getOrDefault(reaction, 0)));
        } else if (effect instanceof Effect.AttributeChange set) {
            changesAttributes = true;
            tally = tally.withAttributes(tally.version(), set.owner(), set.attributes());
        } else if (effect instanceof Effect.FreezeChange freeze) {
            tally = tally.withFreeze(tally.version(), freeze.until());
        }
    }

    /** A gain joins the reaction's last if both go the same way, which leaves the reactions' order as it would have been. */
    private void gain(String reaction, int moreUsers, int moreAmount) {
        int last = gains.size() - 1;
        while (last >= 0 && !gains.get(last).reaction.equals(reaction)) {
            last--;
        }
        ReactionGain earlier = last < 0 ? null : gains.get(last);
        if (earlier != null && Integer.signum(earlier.users) == Integer.signum(moreUsers)) {
            gains.set(
                    last,
                    new ReactionGain(reaction, earlier.users + moreUsers, earlier.amount + moreAmount, earlier.limit));
        } else {
            gains.add(new ReactionGain(
                    reaction,
                    moreUsers,
                    moreAmount,
                    ReactionRoom.limit(reaction, tally.reactions().keySet(), start.type())));
        }
    }
}
