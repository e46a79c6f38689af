package dev.plaudit.internal.value;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Word;
import java.time.Duration;

/** The span of a top list. */
public enum TopWindow implements Word {
    HOUR("1h", 1),
    DAY("24h", 24),
    WEEK("7d", 7 * 24),
    ALL("all", 0);

    /** Hourly counts are kept current for this long, which leaves the longest window a margin. */
    public static final Duration COUNTED = Duration.ofHours(WEEK.hours + 6);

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

    public Moment start(Moment now) {
        return now.minus(Duration.ofHours(hours)).startOfHour();
    }
}
