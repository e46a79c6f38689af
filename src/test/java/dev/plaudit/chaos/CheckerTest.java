package dev.plaudit.chaos;

import static dev.plaudit.chaos.Verdict.Violation.DOUBLED;
import static dev.plaudit.chaos.Verdict.Violation.LOST;
import static dev.plaudit.chaos.Verdict.Violation.VERSION_FELL;
import static dev.plaudit.chaos.Verdict.Violation.WRONG_ANSWER;
import static dev.plaudit.chaos.Verdict.Violation.WRONG_STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.Operation.Answer;
import dev.plaudit.chaos.Operation.Intent;
import dev.plaudit.chaos.Operation.Kind;
import dev.plaudit.testing.TestService;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A checker that cannot fail proves nothing. */
class CheckerTest {
    private static final String POST = Workload.RESOURCES.get(0);
    private static final Intent ANN_LIKES = new Intent(Kind.LIKE, POST, "ann", "like");
    private static final Intent BOB_LIKES = new Intent(Kind.LIKE, POST, "bob", "like");
    private static final Event ANN_LIKED = new Event("like", POST, "ann", "like", 1, 100_000);

    @Nested
    class OnARealService {
        @AutoClose
        private final TestService service = TestService.start("types: {post: {reactions: [like, love]}}");

        private final Recorder recorder = new Recorder();

        @BeforeEach
        void runWithoutFailures() {
            Workload.prepare(service.api());
            Workload workload = new Workload(1, 60);
            IntStream.range(0, 20).forEach(n -> recorder.perform(service.api(), workload.next()));
            recorder.perform(service.api(), new Workload.Request(List.of(ANN_LIKES), true));
        }

        @Test
        void aChangeThatVanishesFromMySqlAndRedisWithoutATraceIsCaught() throws SQLException {
            assertThat(inquest().violations()).isEmpty();

            service.api().unlike(Workload.TYPE, POST, "ann");
            service.api().flush();
            service.sql("DELETE FROM plaudit_events WHERE user_id = 'ann'");

            assertThat(service.api().verify(false)).isEmpty();
            assertThat(inquest().count(LOST)).isEqualTo(1);
        }

        @Test
        void aChangeThatIsFlushedTwiceIsCaught() throws SQLException {
            service.sql("UPDATE plaudit_resources SET like_count = like_count + 1 WHERE resource_id = '" + POST + "'");
            // Makes room for the copy, below the end of the log.
            service.sql("UPDATE plaudit_events SET seq = seq - 1 ORDER BY seq");
            service.sql("""
                    INSERT INTO plaudit_events
                    SELECT seq + 1, op, source, type, resource_id, user_id, reaction, owner_id, liked_at, like_count + 1,
                           version, partition_no
                    FROM plaudit_events WHERE user_id = 'ann'""");

            assertThat(inquest().violations()).containsKeys(DOUBLED, WRONG_STATE);
        }

        private Verdict inquest() throws SQLException {
            return Inquest.hold(
                    List.of(service.api()),
                    service.environment().get("PLAUDIT_MYSQL_URL"),
                    recorder.history(),
                    List.of());
        }
    }

    @Test
    void anUnansweredRequestMayHaveHappenedOrNot() {
        List<Operation> history = List.of(unanswered(ANN_LIKES, 90_000));

        assertThat(violations(history, List.of())).isEmpty();
        assertThat(violations(history, List.of(ANN_LIKED))).isEmpty();
    }

    @Test
    void anUnansweredRequestExplainsOnlyOneEventAndNoEarlierOne() {
        Intent unlikes = new Intent(Kind.UNLIKE, POST, "ann", null);
        List<Event> twice = List.of(
                ANN_LIKED,
                new Event("unlike", POST, "ann", null, 0, 110_000),
                new Event("like", POST, "ann", "like", 1, 120_000));

        assertThat(violations(List.of(unanswered(ANN_LIKES, 0), unanswered(unlikes, 0)), twice))
                .containsExactly(DOUBLED);
        assertThat(violations(List.of(unanswered(ANN_LIKES, 100_001)), List.of(ANN_LIKED)))
                .containsExactly(DOUBLED);
    }

    @Test
    void aSecondLikeByOneUserIsADoubleEvenIfBothWereAskedFor() {
        List<Operation> history = List.of(unanswered(ANN_LIKES, 0), unanswered(ANN_LIKES, 0));

        assertThat(violations(history, List.of(ANN_LIKED, new Event("like", POST, "ann", "like", 2, 110_000))))
                .containsExactly(DOUBLED);
    }

    @Test
    void aStaleOrWrongReadIsCaught() {
        Intent reads = new Intent(Kind.READ, POST, "ann", null);
        Operation liked = change(ANN_LIKES, false, 100_000);
        Operation stale = new Operation(reads, false, 200_000, 200_001, new Answer(false, 0, 0, null));
        Operation wrong = new Operation(reads, false, 200_000, 200_001, new Answer(false, 100_000, 2, "like"));

        assertThat(violations(List.of(liked, stale), List.of(ANN_LIKED))).containsExactly(VERSION_FELL);
        assertThat(violations(List.of(liked, wrong), List.of(ANN_LIKED))).containsExactly(WRONG_ANSWER);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "unflushed when the data went, false, 0, 50000, 150000, true",
        "durable,                      true,  0, 50000, 150000, false",
        "in another partition,         false, 1, 50000, 150000, false",
        "already flushed or copied,    false, 0, 100000, 150000, false",
        "made afterwards,              false, 0, 50000, 60000, false"
    })
    void onlyAnUnflushedChangeMayGoWithRedis(
            String change, boolean durable, int partitionsAway, long safe, long time, boolean excused) {
        Loss loss = new Loss(Workload.partition(POST) + partitionsAway, safe, time, time);

        Verdict verdict = Checker.check(List.of(change(ANN_LIKES, durable, 100_000)), List.of(), List.of(loss));

        assertThat(verdict.excused()).as(change).isEqualTo(excused ? 1 : 0);
        assertThat(verdict.count(LOST)).as(change).isEqualTo(excused ? 0 : 1);
    }

    @Test
    void aChangeIsNotExcusedIfALaterOneSurvived() {
        List<Operation> history = List.of(change(BOB_LIKES, false, 90_000), change(ANN_LIKES, false, 100_000));
        Loss loss = new Loss(Workload.partition(POST), 0, 150_000, 150_000);

        assertThat(Checker.check(history, List.of(ANN_LIKED), List.of(loss)).count(LOST))
                .isEqualTo(1);
    }

    private static Set<Verdict.Violation> violations(List<Operation> history, List<Event> log) {
        return Checker.check(history, log, List.of()).violations().keySet();
    }

    private static Operation change(Intent like, boolean durable, long version) {
        return new Operation(like, durable, version - 1, version + 1, new Answer(true, version, 1, like.reaction()));
    }

    private static Operation unanswered(Intent intent, long sent) {
        return new Operation(intent, false, sent, sent + 1, null);
    }
}
