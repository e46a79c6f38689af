package dev.plaudit.internal.like.admin;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random admin calls on two nodes at once, among users' unlikes, while Redis loses its data and so cuts them short. Each
 * user starts with one like, which is known by its time wherever it is moved. Set {@code model.seed} for another run.
 */
class ConcurrentAdminTest {
    private static final List<String> RESOURCES = Crowd.users("r", 4);
    private static final int USERS = 400;
    private static final int CALLS = Integer.getInteger("model.calls", 12);

    private final long seed = Long.getLong("model.seed", 1);

    @AutoClose
    private final TestService first = TestService.start("{partitions: 4, cache: {window: 20}}");

    @AutoClose
    private final TestService second = first.another("{partitions: 4, cache: {window: 20}}");

    /** Who must have each like in the end, by its time. */
    private final Map<String, String> expected = new ConcurrentHashMap<>();

    /** The likes of unlikes that were answered with 503. */
    private final Set<String> uncertain = ConcurrentHashMap.newKeySet();

    @Test
    void everyLikeIsAccountedFor() {
        IntStream.range(0, USERS).forEach(n -> expected.put(timeOf(n), "u" + n));
        first.api()
                .batch(IntStream.range(0, USERS)
                        .mapToObj(n -> op("like", "post", RESOURCES.get(n % 4), "u" + n, "likedAt", timeOf(n)))
                        .toList());
        first.api().flush();

        List<BiConsumer<Random, Integer>> roles = List.of(
                this::mergeResources,
                this::mergeResources,
                this::hideAndRestore,
                this::mergeUser,
                this::erase,
                this::unlike,
                this::emptyRedis);
        Crowd.together(roles.size(), role -> {
            Random random = new Random(seed * roles.size() + role);
            IntStream.range(0, CALLS).forEach(call -> roles.get(role).accept(random, role * CALLS + call));
            return true;
        });

        List<JsonObject> standing = RESOURCES.stream()
                .flatMap(id -> second.api().walk("/v1/resources/post/" + id + "/likes?limit=100").stream())
                .toList();
        Map<String, String> found = standing.stream()
                .collect(Collectors.toMap(like -> like.getString("likedAt"), like -> like.getString("user")));
        found.keySet().removeAll(uncertain);
        expected.keySet().removeAll(uncertain);
        assertThat(found).isEqualTo(expected);
        assertThat(
                        first.number(
                                "SELECT (SELECT COUNT(*) FROM plaudit_transfers) + (SELECT COUNT(*) FROM plaudit_hidden_likes)"))
                .isZero();
        assertThat(first.api().verify(false)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?reaction=like"})
    void aRemovalLeavesNoLikeThatAMergeOfUsersMovesMeanwhile(String option) {
        for (int round = 0; round < 15; round++) {
            String guest = "guest" + round;
            first.api().like("post", "1", guest);
            Crowd.together(2, role -> {
                if (role == 0) {
                    untilDone(new Random(0), "POST", "/users/" + guest + "/merge", JsonObject.of("into", "ann"));
                } else {
                    untilDone(new Random(0), "DELETE", "/resources/post/1" + option, null);
                }
                return true;
            });
            assertThat(second.api().count("post", "1")).isZero();
        }
    }

    @Test
    void aLikeThatADeadMergeLeftOnItsWayReachesTheTarget() {
        leaveLikeOnItsWay();

        awaiting("the timer delivers it").until(() -> first.number("SELECT COUNT(*) FROM plaudit_transfers") == 0);
        assertThat(second.api().get(Client.likePath("post", "target", "ann")).getString("likedAt"))
                .isEqualTo(timeOf(1));
    }

    @Test
    void aMergeCountsTheLikesThatAnotherCallLeftOnTheirWay() {
        leaveLikeOnItsWay();

        assertThat(second.api().mergeResource("post", "source", "target")).isEqualTo(1);
    }

    private void leaveLikeOnItsWay() {
        String contents =
                new Transfer.Contents(Stance.of("like", Moment.parse(timeOf(1))), null, 0, null, null).encode();
        first.sql("INSERT INTO plaudit_transfers VALUES ('post', 'target', 'ann', 1, '" + contents + "')");
    }

    private void mergeResources(Random random, int user) {
        List<String> pair = new ArrayList<>(RESOURCES);
        Collections.shuffle(pair, random);
        untilDone(random, "POST", "/resources/post/" + pair.get(0) + "/merge", JsonObject.of("into", pair.get(1)));
    }

    private void hideAndRestore(Random random, int user) {
        untilDone(random, "PUT", "/users/u" + user + "/block", JsonObject.of("hide", true));
        untilDone(random, "DELETE", "/users/u" + user + "/block", null);
    }

    private void mergeUser(Random random, int user) {
        untilDone(random, "POST", "/users/u" + user + "/merge", JsonObject.of("into", "heir" + user));
        expected.put(timeOf(user), "heir" + user);
    }

    private void erase(Random random, int user) {
        untilDone(random, "DELETE", "/users/u" + user, null);
        expected.remove(timeOf(user));
    }

    private void unlike(Random random, int user) {
        for (String id : RESOURCES) {
            switch (node(random).attempt(op("unlike", "post", id, "u" + user, "durable", true))) {
                case "changed" -> assertThat(expected.remove(timeOf(user))).isNotNull();
                case "unavailable" -> uncertain.add(timeOf(user));
                default -> {}
            }
        }
    }

    private void emptyRedis(Random random, int user) {
        erase(random, user);
        if (user % 4 == 0) {
            first.emptyRedis();
        }
    }

    /** A merge may give way to another. */
    private void untilDone(Random random, String method, String path, @Nullable JsonObject body) {
        Client node = node(random);
        awaiting(method + " " + path).until(() -> {
            Client.Reply reply = node.call(method, "/v1/admin" + path, body);
            return reply.status() == 409 || (reply.status() != 503 && reply.ok().getBoolean("done"));
        });
    }

    private Client node(Random random) {
        return (random.nextBoolean() ? first : second).api();
    }

    private static String timeOf(int user) {
        return "2020-01-01T00:00:00.%06dZ".formatted(user);
    }
}
