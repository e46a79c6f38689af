package dev.plaudit.chaos.checks;

import static dev.plaudit.chaos.checks.CheckResult.Violation.AFTER_503;
import static dev.plaudit.chaos.checks.CheckResult.Violation.DOUBLED;
import static dev.plaudit.chaos.checks.CheckResult.Violation.LOST;
import static dev.plaudit.chaos.checks.CheckResult.Violation.VERSION_FELL;
import static dev.plaudit.chaos.checks.CheckResult.Violation.WRONG_ANSWER;
import static dev.plaudit.chaos.checks.CheckResult.Violation.WRONG_ORDER;
import static dev.plaudit.chaos.checks.CheckResult.Violation.WRONG_STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.Recorder;
import dev.plaudit.chaos.Workload;
import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.Intent;
import dev.plaudit.chaos.history.Intent.Verb;
import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.chaos.history.RedisLoss;
import dev.plaudit.chaos.history.ShownState;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.TestService;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A check that cannot fail proves nothing. */
class HistoryCheckTest {
    private static final Resource POST = Population.RESOURCES.get(0);
    private static final Map<String, Integer> LIKE = Map.of("like", 1);
    private static final Intent ANN_LIKES = new Intent(Verb.LIKE, POST, "ann", "like", 0, 0);
    private static final Intent ANN_UNLIKES = new Intent(Verb.UNLIKE, POST, "ann", null, 0, 0);
    private static final Intent BOB_LIKES = new Intent(Verb.LIKE, POST, "bob", "like", 0, 0);
    private static final LoggedChange ANN_LIKED = new LoggedChange("like", POST, "ann", LIKE, 1, 100_000, false);
    private static final LoggedChange ANN_UNLIKED =
            new LoggedChange("unlike", POST, "ann", Map.of(), 0, 110_000, false);

    @Nested
    class OnARealService {
        @AutoClose
        private final TestService service = TestService.start(Population.SETTINGS);

        private final Recorder recorder = new Recorder();

        @BeforeEach
        void runWithoutFailures() {
            Population.create(service.api());
            Workload workload = new Workload(1, 60);
            IntStream.range(0, 40).forEach(n -> recorder.perform(service.api(), workload.next()));
            recorder.perform(service.api(), new Workload.ClientRequest(List.of(ANN_LIKES), true));
        }

        @Test
        void aChangeThatVanishesFromMySqlAndRedisWithoutATraceIsCaught() throws SQLException {
            CheckResult unharmed = check();
            assertThat(unharmed.violations()).as("%s", unharmed).isEmpty();
            service.api().unlike(POST.type(), POST.id(), "ann");
            service.api().flush();
            service.sql("DELETE FROM plaudit_events WHERE user_id = 'ann'");

            assertThat(check().count(LOST)).isEqualTo(1);
        }

        @Test
        void aChangeThatIsFlushedTwiceIsCaught() throws SQLException {
            service.sql(
                    "UPDATE plaudit_resources SET like_count = like_count + 1 WHERE resource_id = '" + POST.id() + "'");
            service.sql("CREATE TABLE copied SELECT * FROM plaudit_events WHERE user_id = 'ann'");
            // Makes room for the copy, below the end of the log.
            service.sql("UPDATE plaudit_events SET seq = seq - 1 ORDER BY seq");
            service.sql("INSERT INTO plaudit_events SELECT * FROM copied");

            assertThat(check().violations()).containsKeys(DOUBLED, WRONG_STATE);
        }

        private CheckResult check() throws SQLException {
            return FinalCheck.run(
                    List.of(service.api()),
                    service.environment().get("PLAUDIT_MYSQL_URL"),
                    recorder.history(List.of(), List.of()));
        }
    }

    @Test
    void anUnansweredRequestMayHaveHappenedOrNot() {
        List<Operation> history = List.of(broken(ANN_LIKES, 90_000));

        assertThat(violations(history, List.of())).isEmpty();
        assertThat(violations(history, List.of(ANN_LIKED))).isEmpty();
    }

    @Test
    void aWriteMayHappenBeforeIts503AndNotAfter() {
        assertThat(violations(List.of(new Operation(ANN_LIKES, false, 0, 100_000, null, true)), List.of(ANN_LIKED)))
                .isEmpty();
        assertThat(violations(List.of(new Operation(ANN_LIKES, false, 0, 90_000, null, true)), List.of(ANN_LIKED)))
                .containsExactly(AFTER_503);
    }

    @Test
    void anUnansweredRequestExplainsOnlyOneChangeAndNoEarlierOne() {
        List<LoggedChange> twice =
                List.of(ANN_LIKED, ANN_UNLIKED, new LoggedChange("like", POST, "ann", LIKE, 1, 120_000, false));
        Operation refusedEarly = new Operation(ANN_LIKES, false, 0, 105_000, null, true);

        assertThat(violations(List.of(broken(ANN_LIKES, 0), broken(ANN_UNLIKES, 0)), twice))
                .containsExactly(DOUBLED);
        assertThat(violations(List.of(broken(ANN_LIKES, 0), broken(ANN_UNLIKES, 0), refusedEarly), twice))
                .isEmpty();
        assertThat(violations(List.of(broken(ANN_LIKES, 100_001)), List.of(ANN_LIKED)))
                .containsExactly(DOUBLED);
    }

    @Test
    void aSecondLikeByOneUserIsADoubleEvenIfBothWereAskedFor() {
        List<Operation> history = List.of(broken(ANN_LIKES, 0), broken(ANN_LIKES, 0));

        assertThat(violations(
                        history, List.of(ANN_LIKED, new LoggedChange("like", POST, "ann", LIKE, 2, 110_000, false))))
                .containsExactly(DOUBLED);
    }

    @Test
    void aStaleReadIsCaught() {
        Operation stale = read(new ShownState(false, false, 0, 0, 0, Map.of()));

        assertThat(violations(List.of(change(ANN_LIKES, false, 100_000), stale), List.of(ANN_LIKED)))
                .containsExactly(VERSION_FELL);
    }

    @ParameterizedTest
    @CsvSource({"2, 1, true", "1, 2, true", "1, 1, false"})
    void aReadWhoseCountScoreAndLikeAreNotOfOneMomentIsCaught(long count, long score, boolean liked) {
        Operation wrong = read(new ShownState(false, false, 100_000, count, score, liked ? LIKE : Map.of()));

        assertThat(violations(List.of(change(ANN_LIKES, false, 100_000), wrong), List.of(ANN_LIKED)))
                .containsExactly(WRONG_ANSWER);
    }

    @ParameterizedTest
    @CsvSource({"40, true, true", "40, false, false", "60, false, true", "60, true, false"})
    void aLateWriteIsSupersededByANewerOneAndByNoOther(long at, boolean superseded, boolean right) {
        Operation newer = change(new Intent(Verb.LIKE, POST, "ann", "like", 0, 50), false, 100_000);
        Operation late = new Operation(
                new Intent(Verb.LIKE, POST, "ann", "like", 0, at),
                false,
                200_000,
                200_001,
                new ShownState(false, superseded, 100_000, 1, 1, LIKE),
                false);

        assertThat(violations(List.of(newer, late), List.of(ANN_LIKED)))
                .isEqualTo(right ? Set.of() : Set.of(WRONG_ORDER));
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
        RedisLoss loss = new RedisLoss(POST.partition(Population.PARTITIONS) + partitionsAway, safe, time, time);

        CheckResult result = run(List.of(change(ANN_LIKES, durable, 100_000)), List.of(), List.of(loss));

        assertThat(result.excused()).as(change).isEqualTo(excused ? 1 : 0);
        assertThat(result.count(LOST)).as(change).isEqualTo(excused ? 0 : 1);
    }

    @Test
    void aChangeIsNotExcusedIfALaterOneSurvived() {
        List<Operation> history = List.of(change(BOB_LIKES, false, 90_000), change(ANN_LIKES, false, 100_000));
        RedisLoss loss = new RedisLoss(POST.partition(Population.PARTITIONS), 0, 150_000, 150_000);

        assertThat(run(history, List.of(ANN_LIKED), List.of(loss)).count(LOST)).isEqualTo(1);
    }

    private static Set<CheckResult.Violation> violations(List<Operation> history, List<LoggedChange> log) {
        return run(history, log, List.of()).violations().keySet();
    }

    private static CheckResult run(List<Operation> operations, List<LoggedChange> log, List<RedisLoss> losses) {
        return HistoryCheck.run(new History(operations, List.of(), List.of(), losses), log);
    }

    private static Operation change(Intent like, boolean durable, long version) {
        return new Operation(
                like, durable, version - 1, version + 1, new ShownState(true, false, version, 1, 1, LIKE), false);
    }

    private static Operation read(ShownState answer) {
        return new Operation(Intent.read(POST, "ann"), false, 200_000, 200_001, answer, false);
    }

    private static Operation broken(Intent intent, long sent) {
        return new Operation(intent, false, sent, sent + 1, null, false);
    }
}
