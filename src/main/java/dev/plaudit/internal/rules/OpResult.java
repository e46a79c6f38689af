package dev.plaudit.internal.rules;

/** What became of an op in the end. */
public sealed interface OpResult permits WriteResult, Decision.Refusal {
    /** Throws the problem, if it was refused. */
    default WriteResult orThrow() {
        if (this instanceof Decision.Refusal refusal) {
            throw refusal.problem();
        }
        return (WriteResult) this;
    }
}
