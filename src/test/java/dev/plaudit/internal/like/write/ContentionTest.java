package dev.plaudit.internal.like.write;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Two nodes write to one resource. */
class ContentionTest {
    private static final String CONFLICTS = "plaudit_commit_conflicts_total";

    @AutoClose
    private final TestService first = TestService.start("");

    @AutoClose
    private final TestService second = first.another("");

    private final List<TestService> nodes = List.of(first, second);

    @Test
    void differentUsersNeverRetryAgainstEachOther() {
        Crowd.together(
                16,
                n -> Crowd.users("u" + n + "-", 40).stream()
                        .map(user -> nodes.get(n % 2).api().like("post", "viral", user))
                        .toList());

        assertThat(second.api().count("post", "viral")).isEqualTo(16 * 40);
        assertThat(first.metric(CONFLICTS) + second.metric(CONFLICTS)).isZero();
    }

    @Test
    void oneUsersRacingRequestsAreAllDecided() {
        List<List<String>> outcomes = Crowd.together(
                8,
                n -> IntStream.range(0, 50)
                        .mapToObj(round ->
                                nodes.get(n % 2).api().attempt(op(n < 4 ? "like" : "unlike", "post", "1", "ann")))
                        .toList());

        assertThat(outcomes).allSatisfy(ofOne -> assertThat(ofOne).isSubsetOf("changed", "unchanged"));
        int likes = outcomes.subList(0, 4).stream()
                .mapToInt(ofOne -> Collections.frequency(ofOne, "changed"))
                .sum();
        int unlikes = outcomes.subList(4, 8).stream()
                .mapToInt(ofOne -> Collections.frequency(ofOne, "changed"))
                .sum();
        assertThat(first.api().count("post", "1")).isEqualTo(likes - unlikes);
        assertThat(first.metric(CONFLICTS) + second.metric(CONFLICTS)).isPositive();
    }

    /** A member whose version is far ahead looks changed to every commit, as if another request always came first. */
    @Test
    void aRequestThatKeepsLosingGivesUpAndChangesNothing() {
        first.api().like("post", "1", "ann");
        String postdate = "local held = redis.call('HGET', KEYS[1], 'ann')"
                + " redis.call('HSET', KEYS[1], 'ann', struct.pack('>d', 9e15) .. held:sub(9))";
        first.redis("EVAL", postdate, 1, first.keys("v3:e:post:1").get(0));

        assertThat(first.api().attempt(op("unlike", "post", "1", "ann"))).isEqualTo("unavailable");
        assertThat(first.metric(CONFLICTS)).isBetween(1.0, 64.0);
        assertThat(second.api().count("post", "1")).isEqualTo(1);
    }
}
