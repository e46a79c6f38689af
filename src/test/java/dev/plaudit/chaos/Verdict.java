package dev.plaudit.chaos;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the checker has found. */
final class Verdict {
    private static final int EXAMPLES = 5;

    enum Violation {
        /** An acknowledged change is not in the log. */
        LOST,
        /** The log has a change twice, or one that nobody asked for. */
        DOUBLED,
        /** An answer or an event shows a state that the log does not have at that version. */
        WRONG_ANSWER,
        /** An answer has a lower version than one that was given before it was asked for. */
        VERSION_FELL,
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

    Map<Violation, Long> violations() {
        return counts;
    }

    long count(Violation violation) {
        return counts.getOrDefault(violation, 0L);
    }

    /** How many changes, neither durable nor flushed, went with Redis's data. */
    long excused() {
        return excused;
    }

    @Override
    public String toString() {
        return String.join("\n", examples);
    }
}
