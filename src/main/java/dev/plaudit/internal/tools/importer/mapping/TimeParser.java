package dev.plaudit.internal.tools.importer.mapping;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the time of a like. With no format given, it accepts only unambiguous forms. */
public final class TimeParser {
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,19})(\\.\\d{1,20})?");
    private static final DateTimeFormatter YEAR_FIRST = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu[-M-d][/M/d][['T'][ ]H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("]][ ][XXX][X][VV]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final Pattern STARTS_WITH_YEAR = Pattern.compile("\\d{4}[-/].*");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}\\b.*");

    /** How far the service's clock may be ahead of this machine's. The service checks future times again. */
    private static final int SKEW_SECONDS = 300;

    private final ZoneId zone;
    private final @Nullable String format;
    private final Function<String, Instant> parser;

    /**
     * @param zone the zone of times that have no offset
     * @param format "seconds", "millis", a pattern of {@link DateTimeFormatter}, or null
     */
    public TimeParser(ZoneId zone, @Nullable String format) {
        this.zone = zone;
        this.format = format;
        this.parser = format == null ? this::unambiguous : parser(format);
    }

    Moment parse(ImportField field, String text) {
        Instant time;
        try {
            time = parser.apply(text.strip());
        } catch (Problem ambiguous) {
            throw bad(field, text, ambiguous.detail());
        } catch (DateTimeException | ArithmeticException invalid) {
            throw bad(
                    field,
                    text,
                    format == null ? "is not a real time in ISO or SQL style" : "does not fit --time-format " + format);
        }
        if (time.isBefore(Instant.EPOCH)) {
            throw bad(field, text, "is before 1970");
        }
        // A post may be scheduled.
        if (field != ImportField.CREATED_AT && time.isAfter(Instant.now().plusSeconds(SKEW_SECONDS))) {
            throw bad(field, text, "is in the future; check --zone and --time-format");
        }
        return Moment.of(time);
    }

    private Instant unambiguous(String text) {
        Matcher number = NUMBER.matcher(text);
        if (number.matches()) {
            // From 1973 to 2286 the number of digits tells the unit.
            return switch (number.group(1).length()) {
                case 9, 10 -> unix(text, 0);
                case 12, 13 -> unix(text, 3);
                case 15, 16 -> unix(text, 6);
                default ->
                    throw Problem.invalid(
                            "could be a spreadsheet's day number, a packed date or a Unix time; save it as "
                                    + "2024-01-31 13:45:00, or give --time-format: seconds, millis or such as yyyyMMdd");
            };
        }
        if (STARTS_WITH_YEAR.matcher(text).matches()) {
            return instant(YEAR_FIRST.parse(text));
        }
        throw Problem.invalid(
                YEAR_LAST.matcher(text).matches()
                        ? "is in a form where day and month can swap; say which is first, as in "
                                + "--time-format 'd/M/yyyy H:mm' or 'M/d/yyyy H:mm'"
                        : "is not ISO, SQL style, or whole Unix seconds or milliseconds; describe it with --time-format");
    }

    private static Instant unix(String text, int decimals) {
        if (!NUMBER.matcher(text).matches()) {
            throw new DateTimeException("not a number");
        }
        long micros =
                new BigDecimal(text).movePointRight(6 - decimals).toBigInteger().longValueExact();
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    private Function<String, Instant> parser(String format) {
        if (format.equals("seconds") || format.equals("millis")) {
            return text -> unix(text, format.equals("seconds") ? 0 : 3);
        }
        try {
            // Strict, so that 31 February is refused rather than moved; strict years need an era.
            DateTimeFormatter pattern = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(format)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            return text -> instant(pattern.parse(text));
        } catch (IllegalArgumentException malformed) {
            throw new SettingsException("--time-format must be seconds, millis or a pattern such as 'd/M/yyyy H:mm': "
                    + malformed.getMessage());
        }
    }

    private Instant instant(TemporalAccessor parsed) {
        LocalTime clock = parsed.query(TemporalQueries.localTime());
        if (clock == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new DateTimeException("an hour of twelve with no AM or PM");
        }
        return LocalDate.from(parsed)
                .atTime(Objects.requireNonNullElse(clock, LocalTime.MIDNIGHT))
                .atZone(Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone))
                .toInstant();
    }

    private static Problem bad(ImportField field, String text, String why) {
        return Problem.invalid(field + " " + TerminalText.value(text) + " " + why);
    }
}
