package dev.plaudit.chaos.checks;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the checks have found. */
public final class CheckResult {
    private static final int EXAMPLES = 5;

    public enum Violation {
        /** An acknowledged change is not in the log. */
        LOST,
        /** The log has a change twice, or one that nobody asked for. */
        DOUBLED,
        /** A write happened after it was answered with 503. */
        AFTER_503,
        /** An answer or a logged change shows a state that the log does not have at that version. */
        WRONG_ANSWER,
        /** An answer has a lower version than one that was given before it was asked for. */
        VERSION_FELL,
        /** A late write was carried out over a newer one, or superseded by none. */
        WRONG_ORDER,
        /** A lock or a block was passed, or a refusal, a hiding, a restore or a merge was not as the calls had it. */
        WRONG_MODERATION,
        /** The webhook missed a change, had one out of order, or had a delivery again with other changes. */
        WRONG_DELIVERY,
        /** In the end, the API or a table differs from the log. */
        WRONG_STATE
    }

    private final Map<Violation, Long> counts = new EnumMap<>(Violation.class);
    private final List<String> examples = new ArrayList<>();
    private long excused;

    void add(Violation violation, Object evidence) {
        if (counts.merge(violation, 1L, Long::sum) <= EXAMPLES) {
            examples.add(violation + ": " + evidence);
        }
    }

    void excuse() {
        excused++;
    }

    public Map<Violation, Long> violations() {
        return counts;
    }

    public long count(Violation violation) {
        return counts.getOrDefault(violation, 0L);
    }

    /** How many changes, neither durable nor flushed, went with Redis's data. */
    public long excused() {
        return excused;
    }

    @Override
    public String toString() {
        return String.join("\n", examples);
    }
}
