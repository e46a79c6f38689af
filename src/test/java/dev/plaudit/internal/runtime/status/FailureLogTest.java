package dev.plaudit.internal.runtime.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Problem;
import dev.plaudit.testing.Logs;
import io.vertx.mysqlclient.MySQLException;
import io.vertx.redis.client.impl.types.ErrorType;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureLogTest {
    @AutoClose
    private final Logs logs = new Logs();

    private final NodeState node = new NodeState();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BUSY     | BUSY Redis is busy running a script.
            AWAY     | LOADING Redis is loading the dataset in memory
            AWAY     | READONLY You can't write against a read only replica.
            REFUSING | NOREPLICAS Not enough good replicas to write.
            REFUSING | MISCONF Redis is configured to save RDB snapshots
            REFUSING | ERR The user executing the script can't run this command or subcommand script: 1a2b
            REFUSING | ERR ACL failure in script: User default has no permissions to run the 'xadd' command
            BUG      | ERR user_script:12: attempt to compare nil with number
            """)
    void redisErrorsAreSorted(FailureKind kind, String error) {
        assertThat(FailureKind.of(ErrorType.create(error))).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource({"BUSY, 1205", "BUSY, 1040", "AWAY, 1053", "REFUSING, 1290", "REFUSING, 1142", "BUG, 1064"})
    void mySqlErrorsAreSortedAlsoInsideAProblem(FailureKind kind, int code) {
        MySQLException error = new MySQLException("words", code, "HY000");

        assertThat(FailureKind.of(error)).isEqualTo(kind);
        assertThat(FailureKind.of(node.stores().mysqlFailed(error))).isEqualTo(kind);
    }

    @Test
    void aRecurringFailureIsCountedEachTimeAndLoggedOnce() {
        for (int n = 0; n < 100; n++) {
            node.stores().redisFailed(ErrorType.create("NOREPLICAS only " + n));
        }

        assertThat(logs.containing("NOREPLICAS")).hasSize(1);
        assertThat(node.metrics().scrape())
                .contains("plaudit_failures_total{component=\"redis\",kind=\"refusing\"} 100");
        assertThat(node.failures().current())
                .singleElement()
                .matches(problem -> problem.detail().endsWith("only 99"));
        assertThat(node.stores().redisState()).isEqualTo("refusing");

        node.failures().clear("redis", FailureKind.REFUSING);
        assertThat(node.stores().redisState()).isEqualTo("up");
    }

    @Test
    void aServersWordsAreOneShortLineAndReachNoCaller() {
        MySQLException error = new MySQLException("forged\nline" + "x".repeat(5000), 1290, "HY000");

        Problem told = node.stores().mysqlFailed(error);
        node.stores().flush().begin(told);

        assertThat(told.getMessage()).doesNotContain("forged");
        assertThat(logs.containing("forged")).hasSize(2).allMatch(line -> !line.contains("\n") && line.length() < 700);
    }

    @Test
    void aLockWaitDoesNotMakeMySqlUnwritable() {
        node.stores().flush().report(this, node.stores().mysqlFailed(new MySQLException("Lock wait", 1205, "HY000")));

        assertThat(node.stores().mysqlState()).isEqualTo("busy");
        assertThat(logs.containing("unavailable")).isEmpty();
    }

    @Test
    void failuresDuringAnOutageAreOnlyCounted() {
        node.stores().mysqlOutage().begin(new IOException("refused"));

        node.stores().mysqlFailed(new IOException("refused"));
        node.stores().mysqlFailed(new StoreException(FailureKind.BUSY, "refused by a full queue"));
        node.stores().mysqlOutage().end();

        assertThat(logs.containing("refused")).hasSize(1);
        assertThat(node.metrics().scrape()).contains("{component=\"mysql\",kind=\"away\"} 2");
        assertThat(node.stores().mysqlState()).isEqualTo("up");
    }

    @Test
    void aTimerThatAStopCancelsIsNoBug() {
        assertThat(FailureKind.of(new CancellationException())).isEqualTo(FailureKind.AWAY);
    }
}
