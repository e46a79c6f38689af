package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** A time in microseconds since 1970, which is also how versions are counted. */
public record Moment(long micros) {
    private static final long PER_SECOND = 1_000_000;
    private static final long PER_HOUR = 3600 * PER_SECOND;

    public static Moment now() {
        return of(Instant.now());
    }

    public static Moment of(Instant instant) {
        return new Moment(Math.multiplyExact(instant.getEpochSecond(), PER_SECOND) + instant.getNano() / 1000);
    }

    public static Moment of(LocalDateTime utc) {
        return of(utc.toInstant(ZoneOffset.UTC));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Moment parse(String rfc3339) {
        return of(OffsetDateTime.parse(rfc3339).toInstant());
    }

    public Moment minus(Duration span) {
        return new Moment(micros - span.toMillis() * 1000);
    }

    public Moment plus(Duration span) {
        return minus(span.negated());
    }

    public Moment startOfDay() {
        return new Moment(micros - micros % (24 * PER_HOUR));
    }

    public Moment startOfHour() {
        return new Moment(micros - micros % PER_HOUR);
    }

    public Instant toInstant() {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public LocalDateTime toUtc() {
        return LocalDateTime.ofEpochSecond(micros / PER_SECOND, (int) (micros % PER_SECOND) * 1000, ZoneOffset.UTC);
    }

    /** RFC 3339 in UTC with six decimals. Every like is answered with one, and DateTimeFormatter is slow. */
    @JsonValue
    @Override
    public String toString() {
        LocalDateTime time = toUtc();
        char[] text = "0000-00-00T00:00:00.000000Z".toCharArray();
        digits(text, 3, time.getYear());
        digits(text, 6, time.getMonthValue());
        digits(text, 9, time.getDayOfMonth());
        digits(text, 12, time.getHour());
        digits(text, 15, time.getMinute());
        digits(text, 18, time.getSecond());
        digits(text, 25, time.getNano() / 1000);
        return new String(text);
    }

    private static void digits(char[] text, int last, int value) {
        for (int at = last, rest = value; rest > 0; rest /= 10) {
            text[at--] = (char) ('0' + rest % 10);
        }
    }
}
