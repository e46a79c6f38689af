package dev.plaudit.internal.persistence.flush;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlusherTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            a reader of a busy service waits for more to gather, 500, 50, 150, true
            a reader waits no longer than that, 1500, 150, 150, false
            a reader of a quiet service does not wait, 3, 20, 150, false
            a durable write never waits, 500, 50, 0, false
            a full transaction goes at once, 10000, 50, 300, false
            """)
    void changesGatherOnlyUnderLoad(String what, long backlog, long lagMillis, long patienceMillis, boolean gathers) {
        assertThat(Flusher.shouldWaitForMore(backlog, lagMillis, patienceMillis))
                .as(what)
                .isEqualTo(gathers);
    }
}
