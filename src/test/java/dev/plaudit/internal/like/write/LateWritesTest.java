package dev.plaudit.internal.like.write;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LateWritesTest {
    private static final String AUTH =
            "auth: {apiKeys: [%s], jwtSecret: %s}\n".formatted(Tokens.API_KEY, Tokens.SECRET);
    private static final String SETTINGS = AUTH + "types: {photo: {lateWrites: 7d}}";
    private static final Moment START = Moment.now();

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    @AutoClose
    private static final TestService WITHOUT = SERVICE.another(AUTH + "types: {photo: {}}");

    private final Client api = SERVICE.api();

    @Test
    void queuesEndTheSameInAnyOrderThroughRestartsAndAnEmptiedRedis() {
        Random random = new Random(1);
        Map<String, List<JsonObject>> queues = new TreeMap<>();
        List<String> likers = new ArrayList<>();
        for (String user : Crowd.users("u", 200)) {
            List<JsonObject> queue = new ArrayList<>();
            IntStream.range(0, 4)
                    .forEach(n -> queue.add(write(random.nextBoolean() ? "like" : "unlike", "queue", user, 4 - n)));
            if (queue.get(3).getString("op").equals("like")) {
                likers.add(user);
            }
            Collections.shuffle(queue, random);
            queues.put(user, queue);
        }
        List<Runnable> pauses = List.of(() -> {}, SERVICE::emptyRedis, () -> SERVICE.restart(SETTINGS), api::flush);
        IntStream.range(0, 4).forEach(n -> {
            api.batch(queues.values().stream().map(queue -> queue.get(n)).toList());
            pauses.get(n).run();
        });
        assertThat(api.likers("photo", "queue")).containsExactlyInAnyOrderElementsOf(likers);
    }

    @Test
    void ofRacingWritesTheNewestStandsAndAnUnlikeWinsATie() {
        Crowd.together(
                20,
                n -> api.write(write(n % 20 < 10 ? "like" : "unlike", "race", "tie", 1 + n % 10))
                        .ok());
        Crowd.together(
                20,
                n -> api.write(write(n % 2 == 0 ? "like" : "unlike", "race", "newest", 1 + n))
                        .ok());
        assertThat(api.likers("photo", "race")).containsExactly("newest");
    }

    @Test
    void anEndUserMaySayWhenButThatSetsNeitherLikedAtNorTheLogsTime() {
        Client me = api.as(Tokens.of("me"));
        String likedAt = me.write(write("like", "own", "me", 5)).ok().getString("likedAt");
        assertThat(me.attempt(write("unlike", "own", "me", 6))).isEqualTo("superseded");
        assertThat(likedAt).isGreaterThan(START.toString());
        assertThat(Client.strings(api.events("&id=own"), "at")).containsExactly(likedAt);
    }

    @Test
    void aLikeFromBeforeTheSettingCountsAsMadeAtItsLikedAt() {
        WITHOUT.api().batch(List.of(op("like", "photo", "older", "u", "likedAt", hoursAgo(5))));
        assertThat(api.attempt(write("unlike", "older", "u", 6))).isEqualTo("superseded");
        assertThat(api.attempt(write("unlike", "older", "u", 4))).isEqualTo("changed");
    }

    @Test
    void anImportedLikeWithNoTimeIsOlderThanAll() {
        api.call(
                        "POST",
                        "/v1/batch",
                        JsonObject.of("source", "import", "ops", List.of(op("like", "photo", "imported", "u"))))
                .ok();
        assertThat(api.attempt(write("unlike", "imported", "u", 160))).isEqualTo("changed");
    }

    @Test
    void aWriteWithNoTimeIsNeverSupersededAndLeavesTheNewerMark() {
        JsonObject ahead = op(
                "like",
                "photo",
                "ahead",
                "u",
                "at",
                Moment.now().plus(Duration.ofSeconds(59)).toString());
        api.write(ahead).ok();
        assertThat(api.attempt(op("unlike", "photo", "ahead", "u"))).isEqualTo("changed");
        assertThat(api.attempt(write("like", "ahead", "u", 0))).isEqualTo("superseded");
    }

    @ParameterizedTest
    @CsvSource({"photo, 169, older than", "photo, -1, a minute ahead", "post, 1, lateWrites"})
    void aTimeOutsideTheTypesRangeIsRefused(String type, int hoursAgo, String detail) {
        Client.Reply reply = api.write(write("unlike", "1", "u", hoursAgo).put("type", type));
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains(detail);
    }

    @Test
    void anErasureAndARemovalForgetWritesThatChangedNothing() {
        api.batch(List.of(write("unlike", "kept", "erased", 1), write("unlike", "removed", "u", 1)));
        api.admin("DELETE", "/users/erased", null, "removed");
        api.admin("DELETE", "/resources/photo/removed", null, "removed");
        assertThat(SERVICE.sql(
                        "SELECT * FROM plaudit_write_stamps WHERE user_id = 'erased' OR resource_id = 'removed'"))
                .isEmpty();
        assertThat(api.batch(List.of(write("like", "kept", "erased", 2), write("like", "removed", "u", 2))))
                .map(Client::outcome)
                .containsOnly("changed");
    }

    private static JsonObject write(String op, String id, String user, int hoursAgo) {
        return op(op, "photo", id, user, "at", hoursAgo(hoursAgo));
    }

    private static String hoursAgo(int hours) {
        return START.minus(Duration.ofHours(hours)).toString();
    }
}
