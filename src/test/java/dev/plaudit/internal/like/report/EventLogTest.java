package dev.plaudit.internal.like.report;

import static dev.plaudit.testing.Client.objects;
import static dev.plaudit.testing.Client.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventLogTest {
    @Test
    void aFollowerMissesNothingWhileNodesAndLanesCommitInAnyOrder() {
        String lanes = "flush: {lanes: 4, interval: 5ms}";
        try (TestService one = TestService.start(lanes);
                TestService two = one.another(lanes)) {
            List<JsonObject> followed = new ArrayList<>();
            AtomicReference<String> cursor =
                    new AtomicReference<>(one.api().get("/v1/events?after=now").getString("next"));
            Runnable follow = () -> {
                JsonObject page = one.api().get("/v1/events?limit=50&after=" + cursor.get());
                followed.addAll(objects(page, "items"));
                cursor.set(page.getString("next"));
            };
            Crowd.during(
                    n -> follow.run(),
                    () -> Crowd.together(8, thread -> {
                        Crowd.users("u" + thread + "-", 100)
                                .forEach(user -> (thread % 2 == 0 ? one : two)
                                        .api()
                                        .like("post", "r" + user.hashCode() % 40, user));
                        return true;
                    }));
            await().until(() -> {
                follow.run();
                return followed.size() >= 800;
            });

            assertThat(followed).isEqualTo(one.api().events(""));
            assertThat(strings(followed, "eventId")).hasSize(800).doesNotHaveDuplicates();
            followed.stream()
                    .collect(Collectors.groupingBy(event -> event.getString("id")))
                    .values()
                    .forEach(events -> assertThat(events.stream().map(event -> event.getInteger("count")))
                            .isEqualTo(IntStream.rangeClosed(1, events.size())
                                    .boxed()
                                    .toList()));
        }
    }

    @Test
    void onlyRealChangesAreLoggedAndCanBeFiltered() {
        try (TestService service = TestService.start("types: {post: {reactions: [like, love]}}")) {
            Client api = service.api();
            api.batch(Crowd.likes("noise", "1", Crowd.users("n", 3000)));
            api.batch(List.of(
                    Client.op("like", "post", "1", "a", "owner", "w"),
                    Client.op("like", "post", "1", "a"),
                    Client.op("like", "post", "1", "a", "reaction", "love"),
                    Client.op("unlike", "post", "1", "a"),
                    Client.op("unlike", "post", "1", "a"),
                    Client.op("like", "post", "2", "b")));

            List<JsonObject> events = api.events("&type=post&id=1");
            assertThat(strings(events, "op")).containsExactly("owner", "like", "react", "unlike");
            assertThat(events.get(3).getMap())
                    .containsAllEntriesOf(
                            Map.of("user", "a", "owner", "w", "reaction", "love", "count", 0, "source", "user"));
            assertThat(strings(objects(api.get("/v1/events?user=b&limit=1"), "items"), "id"))
                    .containsExactly("2");
        }
    }

    @Test
    void aLongPollFromNowGetsOnlyWhatComesLater() {
        try (TestService service = TestService.start("")) {
            Client api = service.api();
            api.likeDurably("post", "1", "before");
            Crowd.during(
                    n -> api.like("post", "1", "later" + n),
                    () -> assertThat(strings(objects(api.get("/v1/events?after=now&wait=30"), "items"), "user"))
                            .isNotEmpty()
                            .doesNotContain("before"));
        }
    }

    @Test
    void nowIsNeverAPlaceBeforeAnAcknowledgedChange() {
        try (TestService service = TestService.start("")) {
            Client api = service.api();
            try (MySqlLock held = service.holdFlush()) {
                api.like("post", "1", "before");

                assertThat(api.call("GET", "/v1/events?after=now").status()).isEqualTo(503);
                assertThat(objects(api.get("/v1/events?order=newest"), "items")).isEmpty();
            }
            api.flush();

            String now = api.get("/v1/events?after=now").getString("next");
            assertThat(objects(api.get("/v1/events?after=" + now), "items")).isEmpty();
        }
    }

    @Test
    void aCursorThatThePurgeHasPassedGets410AndOneAtTheEndDoesNot() {
        try (TestService service = TestService.start("log: {retention: 400ms}")) {
            Client api = service.api();
            String start = api.get("/v1/events").getString("next");
            api.batch(Crowd.likes("post", "1", Crowd.users("u", 6000)));
            api.flush();
            String end = api.get("/v1/events?after=now").getString("next");
            await().until(() -> service.number("SELECT COUNT(*) FROM plaudit_events") == 0);

            assertThat(api.call("GET", "/v1/events?after=" + start).json().getString("code"))
                    .isEqualTo("cursor_expired");
            assertThat(api.get("/v1/events?after=" + end).getString("next")).isEqualTo(end);
            assertThat(api.count("post", "1")).isEqualTo(6000);
        }
    }
}
