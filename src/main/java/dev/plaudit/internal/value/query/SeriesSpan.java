package dev.plaudit.internal.value.query;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Word;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * The steps of a series: every whole hour or UTC day from {@code from} on that starts before {@code to}.
 *
 * @param from the start of a step
 */
public record SeriesSpan(Step step, Moment from, Moment to) {

    /** How far back hours can be read. */
    public static final Duration HOURS_KEPT = Duration.ofDays(31);

    private static final int MAX_STEPS = 1000;

    public enum Step implements Word {
        HOUR,
        DAY;

        long micros() {
            return this == HOUR ? TimeUnit.HOURS.toMicros(1) : TimeUnit.DAYS.toMicros(1);
        }
    }

    /** Rounds {@code from} down, and refuses a span that is past a limit. */
    public static SeriesSpan of(Step step, Moment from, Moment to) {
        if (to.micros() < from.micros()) {
            throw Problem.invalid("from must not be after to, which is now unless it is given");
        }
        SeriesSpan span = new SeriesSpan(step, step == Step.HOUR ? from.startOfHour() : from.startOfDay(), to);
        if (span.steps() > MAX_STEPS) {
            throw Problem.invalid("from and to must be at most " + MAX_STEPS + " steps apart");
        }
        if (step == Step.HOUR
                && from.micros() < Moment.now().minus(HOURS_KEPT).startOfDay().micros()) {
            throw Problem.invalid("from must be within the last 31 days with step=hour");
        }
        return span;
    }

    /** Where the last step ends. */
    public Moment end() {
        return start(steps());
    }

    /** @param likes at times within the span */
    public List<Answers.SeriesStep> sum(List<Map.Entry<Moment, Long>> likes) {
        long[] sums = new long[steps()];
        likes.forEach(
                each -> sums[(int) ((each.getKey().micros() - from.micros()) / step.micros())] += each.getValue());
        return IntStream.range(0, sums.length)
                .mapToObj(n -> new Answers.SeriesStep(start(n), sums[n]))
                .toList();
    }

    private int steps() {
        return (int) ((to.micros() - from.micros() + step.micros() - 1) / step.micros());
    }

    private Moment start(int steps) {
        return new Moment(from.micros() + steps * step.micros());
    }
}
