package dev.plaudit.internal.tools.importer.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeParserTest {
    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31T13:45:00Z             |                 | 2024-01-31T13:45:00Z
            2024-01-31t13:45:00.123456789z   |                 | 2024-01-31T13:45:00.123456Z
            2024-01-31T13:45:00-05:30        |                 | 2024-01-31T19:15:00Z
            2024-01-31 13:45:00 +0100        |                 | 2024-01-31T12:45:00Z
            2024-01-31 13:45:00.5+01         |                 | 2024-01-31T12:45:00.5Z
            2024-01-31 13:45:00 UTC          |                 | 2024-01-31T13:45:00Z
            2024-01-31 13:45:00              |                 | 2024-01-31T05:45:00Z
            2024/1/31 9:45                   |                 | 2024-01-31T01:45:00Z
            2024-01-31                       |                 | 2024-01-30T16:00:00Z
            1706708700                       |                 | 2024-01-31T13:45:00Z
            1706708700.25                    |                 | 2024-01-31T13:45:00.25Z
            1706708700123                    |                 | 2024-01-31T13:45:00.123Z
            1706708700123456                 |                 | 2024-01-31T13:45:00.123456Z
            86400                            | seconds         | 1970-01-02T00:00:00Z
            1/2/2024 13:45                   | d/M/yyyy H:mm   | 2024-02-01T05:45:00Z
            1/2/2024 1:45 pm                 | M/d/yyyy h:mm a | 2024-01-02T05:45:00Z
            """)
    void theZoneAppliesOnlyToATimeThatNamesNone(String text, String format, String expected) {
        assertThat(new TimeParser(SHANGHAI, format).parse(ImportField.LIKED_AT, text))
                .isEqualTo(Moment.parse(expected));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/02/2024          |               | day and month can swap
            45322.57            |               | spreadsheet's day number
            20240131134500      |               | packed date
            1.70671E+12         |               | --time-format
            2023-02-29          |               | not a real time
            0000-00-00 00:00:00 |               | not a real time
            1969-12-31          |               | before 1970
            2999-01-01          |               | in the future
            31/2/2024           | d/M/yyyy      | does not fit
            1/2/2024 1:45       | d/M/yyyy h:mm | does not fit
            """)
    void aTimeWithNoOneMeaningIsRefused(String text, String format, String cause) {
        assertThatThrownBy(() -> new TimeParser(SHANGHAI, format).parse(ImportField.LIKED_AT, text))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll(text, cause);
    }
}
