package dev.plaudit.internal.rules;

import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides every op. */
public final class Rules {
    private Rules() {}

    public static Decision decide(Write.OnResource op, Situation situation) {
        if (op instanceof AdminWrite admin) {
            return AdminRules.decide(admin, situation);
        }
        Problem refusal = accessRefusal(situation);
        if (refusal != null) {
            return new Decision.Refusal(refusal);
        }
        if (op instanceof Write.Like like) {
            return LikeRules.like(like, situation);
        }
        return op instanceof Write.Unlike unlike
                ? LikeRules.unlike(unlike, situation)
                : AttributeRules.set((Write.SetAttributes) op, situation);
    }

    /** Those whose state the decision may depend on. */
    public static List<String> usersOf(Write.OnResource op, TypeRules type) {
        String own = op instanceof Write.OfUser write
                ? write.user()
                : op instanceof AdminWrite.MoveAttributes ? Transfer.OF_ATTRIBUTES : null;
        String other = op instanceof AdminWrite.MoveToUser move
                ? move.receiver()
                : type.settings().selfLikes() ? null : newOwner(op);
        if (own == null) {
            return other == null ? List.of() : List.of(other);
        }
        return other == null ? List.of(own) : List.of(own, other);
    }

    private static @Nullable String newOwner(Write.OnResource op) {
        if (op instanceof AdminWrite.Deliver deliver) {
            return deliver.transfer().contents().owner();
        }
        return op instanceof Write.Like like
                ? like.owner()
                : op instanceof Write.SetAttributes set ? set.owner() : null;
    }

    private static @Nullable Problem accessRefusal(Situation situation) {
        Problem outOfReach =
                situation.author().requester().refusal(situation.tally().attributes());
        Moment frozenUntil = situation.tally().frozenUntil();
        if (outOfReach != null || frozenUntil == null || situation.author().origin() == WriteOrigin.ADMIN) {
            return outOfReach;
        }
        // A time too far ahead is from before the clock was set back.
        long left = frozenUntil.micros() - situation.now().micros();
        return left > 0 && left <= AdminRules.FREEZE.plusSeconds(1).toMillis() * 1000
                ? Problem.unavailable("the resource is being merged into another")
                : null;
    }
}
