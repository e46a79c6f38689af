package dev.plaudit.chaos.checks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.Intent;
import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Moderation;
import dev.plaudit.chaos.history.Moderation.Kind;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Refusal;
import dev.plaudit.chaos.history.ShownState;
import dev.plaudit.model.Resource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each call begins at 10 ms, is done at 20, and is lifted from 30 to 40. A merge ends at 20. */
class ModerationCheckTest {
    private static final Resource POST = new Resource("post", "1");
    private static final Resource TARGET = new Resource("post", "2");
    private static final Moderation LOCK = new Moderation(Kind.LOCK, null, POST, null, 10_000, 20_000, 30_000, 40_000);
    private static final Moderation HIDE = new Moderation(Kind.HIDE, "ann", null, null, 10_000, 20_000, 30_000, 40_000);
    private static final Moderation MERGE =
            new Moderation(Kind.MERGE, null, POST, TARGET.id(), 10_000, 20_000, 20_000, 20_000);
    private static final LoggedChange LIKED = change(POST, "love", 1, false);
    private static final LoggedChange REMOVED = change(POST, null, 15, true);

    @Test
    void aLikeMayRaceALockButNotPassIt() {
        assertThat(violations(LOCK, change(POST, "love", 15, false))).isZero();
        assertThat(violations(LOCK, LIKED, change(POST, null, 25, false))).isZero();
        assertThat(violations(LOCK, change(POST, "love", 25, false))).isOne();
    }

    @ParameterizedTest
    @CsvSource({"locked, 35000, 0", "locked, 45000, 1", "blocked, 35000, 1"})
    void aRefusalNeedsItsCause(String code, long sent, long violations) {
        Refusal refusal = new Refusal(new Intent(Intent.Verb.LIKE, POST, "ann", "love", 0, 0), code, sent, sent + 1);

        assertThat(violations(new History(List.of(), List.of(refusal), List.of(LOCK), List.of())))
                .isEqualTo(violations);
    }

    @Test
    void aLikeMustBeHiddenAndComeBackAsItWas() {
        assertThat(violations(HIDE, LIKED, REMOVED, change(POST, "love", 35, true)))
                .isZero();
        assertThat(violations(HIDE, LIKED)).isOne();
        assertThat(violations(HIDE, LIKED, REMOVED)).isOne();
        assertThat(violations(HIDE, LIKED, REMOVED, change(POST, "boo", 35, true)))
                .isOne();
        assertThat(violations(HIDE, LIKED, REMOVED, change(POST, "love", 25, true)))
                .isOne();
    }

    @Test
    void aHiddenLikeThatWasTakenBackStaysAway() {
        Operation unlike = new Operation(
                new Intent(Intent.Verb.UNLIKE, POST, "ann", null, 0, 0),
                false,
                25_000,
                25_001,
                new ShownState(false, false, 25_000, 0, 0, Map.of()),
                false);
        History history = new History(List.of(unlike), List.of(), List.of(HIDE), List.of());

        assertThat(violations(history, LIKED, REMOVED)).isZero();
        assertThat(violations(history, LIKED, REMOVED, change(POST, "love", 35, true)))
                .isOne();
    }

    @Test
    void aMergeMovesEachLikeAndMakesNoneUp() {
        assertThat(violations(MERGE, LIKED, REMOVED, change(TARGET, "love", 18, true)))
                .isZero();
        assertThat(violations(MERGE, LIKED, change(POST, "boo", 12, false), REMOVED, change(TARGET, "love", 18, true)))
                .isOne();
        assertThat(violations(MERGE, LIKED, change(POST, null, 12, false), change(TARGET, "love", 18, true)))
                .isOne();
        assertThat(violations(MERGE, LIKED)).isOne();
        assertThat(violations(MERGE, LIKED, REMOVED)).isOne();
        assertThat(violations(MERGE, change(TARGET, "love", 12, true))).isOne();
    }

    @Test
    void aRemovalTakesWhatItNamesAndNothingElse() {
        Moderation clearing = new Moderation(Kind.CLEAR_REACTION, null, POST, "boo", 10_000, 20_000, 20_000, 20_000);
        Moderation erasure = new Moderation(Kind.ERASE, "ann", null, null, 10_000, 20_000, 20_000, 20_000);
        assertThat(violations(clearing, LIKED)).isZero();
        assertThat(violations(clearing, LIKED, REMOVED)).isOne();
        assertThat(violations(clearing, change(POST, "boo", 1, false))).isOne();
        assertThat(violations(erasure, LIKED, REMOVED)).isZero();
        assertThat(violations(erasure, LIKED)).isOne();
    }

    private static long violations(Moderation call, LoggedChange... log) {
        return violations(new History(List.of(), List.of(), List.of(call), List.of()), log);
    }

    private static long violations(History history, LoggedChange... log) {
        CheckResult result = new CheckResult();
        ModerationCheck.run(history, List.of(log), result);
        return result.count(CheckResult.Violation.WRONG_MODERATION);
    }

    private static LoggedChange change(Resource resource, @Nullable String reaction, long millis, boolean byAdmin) {
        return reaction == null
                ? new LoggedChange("unlike", resource, "ann", Map.of(), 0, 1000 * millis, byAdmin)
                : new LoggedChange("like", resource, "ann", Map.of(reaction, 1), 1, 1000 * millis, byAdmin);
    }
}
