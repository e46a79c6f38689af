package dev.plaudit.internal.value.query;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Word;
import java.time.Duration;

/** The span of a top list. */
public enum TopWindow implements Word {
    HOUR("1h", 1),
    DAY("24h", 24),
    WEEK("7d", 7 * 24),
    MONTH("30d", 30 * 24),
    ALL("all", 0);

    private final String word;
    private final int hours;

    TopWindow(String word, int hours) {
        this.word = word;
        this.hours = hours;
    }

    @Override
    public String word() {
        return word;
    }

    /** For all time, the start of 1970. */
    public Moment start(Moment now) {
        Moment exact = now.minus(Duration.ofHours(hours));
        return switch (this) {
            case ALL -> new Moment(0);
            case MONTH -> exact.startOfDay();
            default -> exact.startOfHour();
        };
    }
}
