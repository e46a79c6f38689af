package dev.plaudit.internal.rules;

import dev.plaudit.config.Types;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a like and an unlike do. */
final class LikeRules {
    private LikeRules() {}

    static Decision like(Write.Like like, Situation situation) {
        UserState user = situation.user(like.user());
        long stamp = Stamps.of(like, situation);
        if (Stamps.isSuperseded(like, stamp, user)) {
            return Decision.without(Outcome.SUPERSEDED);
        }
        Map<String, Integer> wanted = choiceAfter(like, user.choice(), situation.type());
        Problem refusal = givesMore(wanted, user.choice()) ? refusalToAdd(like, user, wanted, situation) : null;
        refusal = refusal != null ? refusal : refusalToTakeBack(user, wanted, situation);
        if (refusal != null) {
            return new Decision.Refusal(refusal);
        }
        if (!user.likes() && !situation.author().mayAddLike()) {
            return Decision.without(Outcome.NEEDS_ALLOWANCE);
        }

        List<Effect> effects = new ArrayList<>(1);
        if (like.owner() != null && situation.tally().owner() == null) {
            effects.addAll(AttributeRules.change(like.owner(), situation.tally().attributes(), situation));
            if (situation.isSelfLike(like.user(), like.owner())) {
                return new Decision.Acceptance(Outcome.UNLIKED, effects);
            }
        }
        Moment backdated = like.likedAt() != null
                        && like.likedAt().micros() < situation.now().micros()
                ? like.likedAt()
                : null;
        return change(
                new Effect.LikeChange(
                        situation.author().origin().source(),
                        like.user(),
                        user.choice(),
                        wanted,
                        user.likes() ? user.likedAt() : backdated),
                stamp,
                effects);
    }

    static Decision unlike(Write.Unlike unlike, Situation situation) {
        UserState user = situation.user(unlike.user());
        long stamp = Stamps.of(unlike, situation);
        if (Stamps.isSuperseded(unlike, stamp, user)) {
            return Decision.without(Outcome.SUPERSEDED);
        }
        Map<String, Integer> wanted = new LinkedHashMap<>(unlike.reaction() == null ? Map.of() : user.choice());
        wanted.remove(unlike.reaction());
        Problem refusal = refusalToTakeBack(user, wanted, situation);
        if (refusal != null) {
            return new Decision.Refusal(refusal);
        }

        List<Effect> effects = new ArrayList<>(1);
        if (situation.block(unlike.user()) != BlockState.NONE) {
            effects.add(new Effect.HiddenRemoval(unlike.user(), unlike.reaction()));
        }
        return change(
                new Effect.LikeChange(
                        situation.author().origin().source(), unlike.user(), user.choice(), wanted, user.likedAt()),
                stamp,
                effects);
    }

    /** A write that changes no like still leaves its stamp, so that an older one cannot undo it. */
    private static Decision change(Effect.LikeChange like, long stamp, List<Effect> effects) {
        boolean changes = !like.from().equals(like.to());
        if (stamp > (changes ? Stamps.NONE : Stamps.OLDEST)) {
            effects.add(new Effect.StampRaise(like.user(), stamp));
        }
        if (!changes) {
            return new Decision.Acceptance(Outcome.UNCHANGED, effects);
        }
        effects.add(like);
        return new Decision.Acceptance(
                like.from().isEmpty() ? Outcome.LIKED : like.to().isEmpty() ? Outcome.UNLIKED : Outcome.REACTED,
                effects);
    }

    private static Map<String, Integer> choiceAfter(Write.Like like, Map<String, Integer> present, TypeRules type) {
        String reaction = like.reaction();
        if (reaction == null) {
            return present.isEmpty() ? Map.of(type.defaultReaction(), 1) : present;
        }
        int amount = like.amount() > 0 ? like.amount() : present.getOrDefault(reaction, 1);
        if (!like.keepsOthers() || (type.settings().perUser() == 1 && !present.containsKey(reaction))) {
            return Map.of(reaction, amount);
        }
        Map<String, Integer> wanted = new LinkedHashMap<>(present);
        wanted.put(reaction, amount);
        return wanted;
    }

    private static @Nullable Problem refusalToAdd(
            Write.Like like, UserState user, Map<String, Integer> wanted, Situation situation) {
        Types.Type type = situation.type().settings();
        Tally tally = situation.tally();
        if (like.amount() > type.maxAmount()) {
            return Problem.invalid("amount must be a whole number from 1 to " + type.maxAmount());
        }
        if (situation.block(like.user()).isBlocked()) {
            return new Problem(Problem.Kind.BLOCKED, "user is blocked");
        }
        if (tally.attributes().trashed() != null) {
            return new Problem(Problem.Kind.TRASHED, "the resource is trashed");
        }
        if (tally.attributes().locked() != null) {
            return new Problem(Problem.Kind.LOCKED, "the resource is locked");
        }
        if (type.registered()
                && situation.isByEndUser()
                && tally.owner() == null
                && tally.attributes().parent() == null) {
            return Problem.notFound("the resource has neither an owner nor a parent")
                    .because(Problem.Reason.UNREGISTERED);
        }
        if (situation.isSelfLike(like.user(), tally.owner() != null ? tally.owner() : like.owner())) {
            return Problem.forbidden("user owns the resource, and its type has selfLikes: false")
                    .because(Problem.Reason.OWN_RESOURCE);
        }
        if (wanted.size() > type.perUser() && wanted.size() > user.choice().size()) {
            return new Problem(
                    Problem.Kind.LIMIT_REACHED, "user has as many reactions here as the type's perUser allows");
        }
        return ReactionRoom.fittingPart(wanted, user.choice(), tally, situation.type())
                                .size()
                        == wanted.size()
                ? null
                : new Problem(
                        Problem.Kind.LIMIT_REACHED,
                        "the resource has room for 100 different reactions, its type's listed ones among them");
    }

    private static @Nullable Problem refusalToTakeBack(
            UserState user, Map<String, Integer> wanted, Situation situation) {
        Duration undoWithin = situation.type().settings().undoWithin();
        boolean isFinal = undoWithin != null
                && situation.isByEndUser()
                && user.likedAt() != null
                && user.likedAt().plus(undoWithin).micros() < situation.now().micros();
        return isFinal && givesMore(user.choice(), wanted)
                ? new Problem(
                        Problem.Kind.TOO_LATE,
                        "the like is older than the type's undoWithin, so it can no longer be taken back")
                : null;
    }

    /** Whether the one choice has more of any reaction than the other. */
    private static boolean givesMore(Map<String, Integer> one, Map<String, Integer> other) {
        for (Map.Entry<String, Integer> each : one.entrySet()) {
            if (each.getValue() > other.getOrDefault(each.getKey(), 0)) {
                return true;
            }
        }
        return false;
    }
}
