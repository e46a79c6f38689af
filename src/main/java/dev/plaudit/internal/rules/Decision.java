package dev.plaudit.internal.rules;

import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.model.Problem;
import java.util.List;

/** What an op does. */
public sealed interface Decision {

    record Refusal(Problem problem) implements Decision, OpResult {}

    /** @param effects in their order */
    record Acceptance(Outcome outcome, List<Effect> effects) implements Decision {}

    /** An outcome that has no effects. */
    static Decision without(Outcome outcome) {
        return new Acceptance(outcome, List.of());
    }
}
