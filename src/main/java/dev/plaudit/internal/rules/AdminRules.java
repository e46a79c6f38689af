package dev.plaudit.internal.rules;

import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Stance;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the ops of merges, blocks and erasures do. */
public final class AdminRules {
    /** How long a merge's source stays frozen after the merge's last step. */
    public static final Duration FREEZE = Duration.ofSeconds(25);

    private AdminRules() {}

    static Decision decide(AdminWrite op, Situation situation) {
        if (op instanceof AdminWrite.OfHolding held) {
            return situation.user(held.user()).version() > held.holding().asOf()
                    ? Decision.without(Outcome.OUTDATED)
                    : ofHolding(held, situation);
        }
        if (op instanceof AdminWrite.Deliver deliver) {
            return situation.user(deliver.user()).version() > deliver.asOf()
                    ? Decision.without(Outcome.OUTDATED)
                    : deliver(deliver.transfer(), situation);
        }
        if (op instanceof AdminWrite.MoveAttributes move) {
            return moveAttributes(move, situation);
        }
        if (op instanceof AdminWrite.SetFrozen set) {
            return new Decision.Acceptance(
                    Outcome.UNCHANGED,
                    List.of(new Effect.FreezeChange(
                            set.frozen() ? situation.now().plus(FREEZE) : null)));
        }
        if (op instanceof AdminWrite.InheritScope inherit) {
            return new Decision.Acceptance(
                    Outcome.UNCHANGED,
                    AttributeRules.inherit(null, Attributes.NONE.withScope(inherit.scope()), situation));
        }
        if (op instanceof AdminWrite.ImportHidden hidden) {
            return give(
                    hidden.user(),
                    new Transfer.Contents(null, hidden.like(), Stamps.NONE, null, null),
                    new ArrayList<>(),
                    situation);
        }
        return op instanceof AdminWrite.HideLike hide
                ? hide(hide.user(), situation)
                : erase(((AdminWrite.EraseLike) op).user(), situation);
    }

    static Effect removal(String user, UserState state) {
        return new Effect.LikeChange(Change.Source.ADMIN, user, state.choice(), Map.of(), state.likedAt());
    }

    private static Decision ofHolding(AdminWrite.OfHolding op, Situation situation) {
        AdminWrite.Holding holding = op.holding();
        String user = holding.user();
        List<Effect> effects = new ArrayList<>();
        if (op instanceof AdminWrite.RestoreLike) {
            if (situation.block(user).keepsLikesHidden()) {
                return Decision.without(Outcome.UNCHANGED);
            }
            effects.add(new Effect.HiddenRemoval(user, null));
            return give(
                    user, new Transfer.Contents(holding.hidden(), null, Stamps.NONE, null, null), effects, situation);
        }

        UserState state = situation.user(user);
        Transfer.Contents contents = new Transfer.Contents(
                state.likes() ? state.stance() : null, holding.hidden(), holding.stamp(), null, null);
        if (holding.hidden() != null) {
            effects.add(new Effect.HiddenRemoval(user, null));
        }
        if (holding.stamp() != Stamps.NONE) {
            effects.add(new Effect.StampRemoval(user));
        }
        if (state.likes()) {
            effects.add(removal(user, state));
        }
        if (op instanceof AdminWrite.MoveToResource move) {
            effects.add(0, new Effect.TransferStart(user, move.target(), move.merge(), contents));
            return new Decision.Acceptance(state.likes() ? Outcome.UNLIKED : Outcome.UNCHANGED, effects);
        }
        String receiver = ((AdminWrite.MoveToUser) op).receiver();
        return situation.block(receiver).isBlocked()
                ? new Decision.Refusal(mergeIntoBlockedUser())
                : give(
                        receiver,
                        contents,
                        effects,
                        situation.with(situation.tally().changed(0, state.choice(), Map.of())));
    }

    public static Problem mergeIntoBlockedUser() {
        return new Problem(Problem.Kind.BLOCKED, "into is a blocked user");
    }

    private static Decision deliver(Transfer transfer, Situation situation) {
        List<Effect> effects = new ArrayList<>(List.of(new Effect.TransferEnd(transfer.user(), transfer.merge())));
        Attributes attributes = transfer.contents().attributes();
        if (attributes == null) {
            return give(transfer.user(), transfer.contents(), effects, situation);
        }
        effects.addAll(AttributeRules.inherit(transfer.contents().owner(), attributes, situation));
        return new Decision.Acceptance(Outcome.ATTRIBUTES_SET, effects);
    }

    /** Adds to the effects so far. A like that the user has wins, and a block decides whether what they get is shown. */
    private static Decision give(String user, Transfer.Contents contents, List<Effect> effects, Situation situation) {
        if (contents.stamp() != Stamps.NONE) {
            effects.add(new Effect.StampRaise(user, contents.stamp()));
        }
        Stance like = contents.like() != null ? contents.like() : contents.hidden();
        if (like == null
                || situation.user(user).likes()
                || situation.isSelfLike(user, situation.tally().owner())) {
            return new Decision.Acceptance(Outcome.UNCHANGED, effects);
        }
        BlockState block = situation.block(user);
        if (contents.like() != null ? block == BlockState.BLOCKED_AND_HIDDEN : block.keepsLikesHidden()) {
            effects.add(new Effect.HiddenSave(user, like));
            return new Decision.Acceptance(Outcome.UNCHANGED, effects);
        }
        Map<String, Integer> fitting =
                ReactionRoom.fittingPart(Choices.of(like), Map.of(), situation.tally(), situation.type());
        if (fitting.isEmpty()) {
            fitting = ReactionRoom.fittingPart(
                    Map.of(situation.type().defaultReaction(), 1), Map.of(), situation.tally(), situation.type());
        }
        if (fitting.isEmpty()) {
            return new Decision.Refusal(
                    new Problem(Problem.Kind.LIMIT_REACHED, "the resource has no room for another reaction"));
        }
        effects.add(new Effect.LikeChange(Change.Source.ADMIN, user, Map.of(), fitting, like.likedAt()));
        return new Decision.Acceptance(Outcome.LIKED, effects);
    }

    private static Decision moveAttributes(AdminWrite.MoveAttributes move, Situation situation) {
        Tally tally = situation.tally();
        Attributes kept = Attributes.NONE
                .withLocked(tally.attributes().locked() != null)
                .withTrashed(tally.attributes().trashed() != null);
        List<Effect> effects = new ArrayList<>(AttributeRules.change(null, kept, situation));
        if (!effects.isEmpty()) {
            effects.add(
                    0,
                    new Effect.TransferStart(
                            Transfer.OF_ATTRIBUTES,
                            move.target(),
                            move.merge(),
                            new Transfer.Contents(null, null, Stamps.NONE, tally.owner(), tally.attributes())));
        }
        return new Decision.Acceptance(Outcome.UNCHANGED, effects);
    }

    /** The like that is being hidden is newer than any that was hidden before. */
    private static Decision hide(String user, Situation situation) {
        UserState state = situation.user(user);
        if (!state.likes() || situation.block(user) != BlockState.BLOCKED_AND_HIDDEN) {
            return Decision.without(Outcome.UNCHANGED);
        }
        return new Decision.Acceptance(
                Outcome.UNLIKED,
                List.of(
                        new Effect.HiddenRemoval(user, null),
                        new Effect.HiddenSave(user, state.stance()),
                        removal(user, state)));
    }

    private static Decision erase(String user, Situation situation) {
        UserState state = situation.user(user);
        List<Effect> effects =
                new ArrayList<>(List.of(new Effect.HiddenRemoval(user, null), new Effect.StampRemoval(user)));
        if (state.likes()) {
            effects.add(removal(user, state));
        }
        return new Decision.Acceptance(state.likes() ? Outcome.UNLIKED : Outcome.UNCHANGED, effects);
    }
}
