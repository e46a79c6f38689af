package dev.plaudit.internal.value.query;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Word;
import java.time.Duration;
import java.util.List;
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

    /** @param parts that start within the span, and may be shorter than a step */
    public List<Answers.SeriesStep> sum(List<Answers.SeriesStep> parts) {
        long[] likes = new long[steps()];
        long[] scores = new long[steps()];
        for (Answers.SeriesStep part : parts) {
            int n = (int) ((part.start().micros() - from.micros()) / step.micros());
            likes[n] += part.likes();
            scores[n] += part.score();
        }
        return IntStream.range(0, steps())
                .mapToObj(n -> new Answers.SeriesStep(start(n), likes[n], scores[n]))
                .toList();
    }

    private int steps() {
        return (int) ((to.micros() - from.micros() + step.micros() - 1) / step.micros());
    }

    private Moment start(int steps) {
        return new Moment(from.micros() + steps * step.micros());
    }
}
