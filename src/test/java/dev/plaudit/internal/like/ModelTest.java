package dev.plaudit.internal.like;

import static dev.plaudit.testing.Client.objects;
import static dev.plaudit.testing.Client.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random requests, with a cache so small and short-lived that every path through it is taken. */
class ModelTest {
    private static final String SETTINGS = """
            partitions: 3
            cache: {window: 3, ttl: 150ms}
            flush: {interval: 20ms}
            types: {post: {reactions: [like, love, wow]}}
            """;
    private static final List<String> USERS = List.of("a", "A", "a ", "b", "c", "d", "e", "f", "g", "1", "01", "安");
    private static final int STEPS = 1200;
    private static final String EVICT = "if redis.call('PTTL', KEYS[1]) > 0 then redis.call('DEL', KEYS[1]) end";

    private final Model model = new Model();
    private final Map<String, Long> versions = new HashMap<>();
    private Random random;
    private TestService service;
    private Client api;
    private int step;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void everyAnswerMatchesAPlainModel(long seed) {
        random = new Random(seed);
        try (TestService started = TestService.start(SETTINGS)) {
            service = started;
            api = service.api();
            List<Runnable> steps = List.of(
                    this::write,
                    this::write,
                    this::write,
                    this::batch,
                    this::read,
                    this::read,
                    this::page,
                    this::friends,
                    this::seldom);
            for (step = 0; step < STEPS; step++) {
                pick(steps).run();
            }
            USERS.forEach(this::checkUser);
            assertThat(api.verify(false)).isEmpty();
            assertThat(service.metric("plaudit_cache_lookups_total"))
                    .as("large-resource lookups")
                    .isPositive();
        }
    }

    private void write() {
        JsonObject op = randomOp();
        JsonObject body = JsonObject.of("reaction", op.getValue("reaction"), "owner", op.getValue("owner"));
        String path = Client.likePath("post", op.getString("id"), op.getString("user")) + "?durable="
                + (random.nextInt(10) == 0);
        check(op, (op.getString("op").equals("like") ? api.call("PUT", path, body) : api.call("DELETE", path)).ok());
    }

    /** Backdated likes share a few times, so that ties are common. */
    private void batch() {
        List<JsonObject> ops =
                Stream.generate(this::randomOp).limit(1 + random.nextInt(12)).toList();
        ops.stream()
                .filter(op -> op.getString("op").equals("like") && random.nextInt(3) == 0)
                .forEach(op -> op.put("likedAt", "2020-01-0" + (1 + random.nextInt(3)) + "T00:00:00.000000Z"));
        JsonObject body = JsonObject.of("ops", new JsonArray(ops), "source", pick(List.of("user", "import")));
        List<JsonObject> results = objects(api.call("POST", "/v1/batch", body).ok(), "results");
        IntStream.range(0, ops.size()).forEach(n -> check(ops.get(n), results.get(n)));
    }

    private void check(JsonObject op, JsonObject answer) {
        String id = op.getString("id");
        String user = op.getString("user");
        boolean changed = op.getString("op").equals("like")
                ? model.like(
                        id,
                        user,
                        op.getString("reaction"),
                        op.getString("owner"),
                        op.getString("likedAt", answer.getString("likedAt")))
                : model.unlike(id, user);
        assertThat(answer.getBoolean("changed"))
                .as("step %d: %s gave %s", step, op, answer)
                .isEqualTo(changed);
        assertThat(answer.getLong("version")).isGreaterThanOrEqualTo(versions.getOrDefault(id, 0L) + (changed ? 1 : 0));
        checkSummary(answer, user);
    }

    private void read() {
        String viewer = pick(USERS);
        objects(api.get(path("/v1/resources/post?id=%s&id=%s&viewer=%s", resource(), anyResource(), viewer)), "items")
                .forEach(item -> checkSummary(item, viewer));
        String id = anyResource();
        assertThat(api.summary("post", id).getString("owner")).isEqualTo(model.owner(id));
    }

    private void checkSummary(JsonObject summary, String viewer) {
        String id = summary.getString("id");
        Optional<Model.Like> like = model.find(id, viewer);
        assertThat(summary.getMap())
                .as("step %d, seen by '%s'", step, viewer)
                .containsEntry("count", model.likers(id).size())
                .containsEntry("liked", like.isPresent());
        assertThat(summary.getJsonObject("reactions").getMap()).isEqualTo(model.reactions(id));
        assertThat(summary.getString("reaction"))
                .isEqualTo(like.map(Model.Like::reaction).orElse(null));
        assertThat(summary.getString("likedAt"))
                .isEqualTo(like.map(Model.Like::likedAt).orElse(null));
        assertThat(summary.getLong("version")).isGreaterThanOrEqualTo(versions.getOrDefault(id, 0L));
        versions.put(id, summary.getLong("version"));
    }

    private void page() {
        String id = resource();
        String order = pick(List.of("newest", "oldest"));
        int limit = 1 + random.nextInt(5);
        List<Model.Like> expected = ordered(model.likers(id), order);
        String list = path("/v1/resources/post/%s/likes?order=%s&limit=%s", id, order, limit);
        assertThat(likes(api.walk(list), id, "")).as("step %d", step).isEqualTo(expected);
        assertThat(likes(objects(api.get(list + "&page=2"), "items"), id, ""))
                .isEqualTo(expected.stream().skip(limit).limit(limit).toList());
    }

    private void friends() {
        String id = anyResource();
        List<String> among = USERS.stream().filter(user -> random.nextBoolean()).toList();
        JsonObject body = JsonObject.of(
                "resources", JsonArray.of(JsonObject.of("type", "post", "id", id)),
                "likers", JsonObject.of("limit", 2, "among", new JsonArray(among)));
        JsonObject item =
                objects(api.call("POST", "/v1/lookup", body).ok(), "items").get(0);
        List<Model.Like> expected = ordered(model.likers(id), "newest").stream()
                .filter(like -> among.contains(like.user()))
                .toList();
        assertThat(item.getInteger("likersCount")).isEqualTo(expected.size());
        assertThat(likes(objects(item, "likers"), id, ""))
                .isEqualTo(expected.stream().limit(2).toList());
    }

    private void seldom() {
        String user = pick(USERS);
        String other = pick(USERS.stream().filter(each -> !each.equals(user)).toList());
        switch (random.nextInt(12)) {
            case 0 ->
                assertThat(api.admin("POST", path("/users/%s/merge", user), JsonObject.of("into", other), "moved"))
                        .isEqualTo(model.merge(user, other));
            case 1 ->
                assertThat(api.admin("DELETE", path("/users/%s", user), null, "removed"))
                        .isEqualTo(model.erase(user));
            case 2, 3 -> {
                String id = resource();
                api.call("PUT", path("/v1/resources/post/%s/owner", id), JsonObject.of("owner", user))
                        .ok();
                model.setOwner(id, user);
            }
            case 4, 5, 6 -> evict(pick(List.of("e:*", "o:*", "f:*")));
            case 7 ->
                await().pollInterval(Duration.ofMillis(10))
                        .until(() -> service.keys("pinned").isEmpty());
            default -> checkUser(user);
        }
    }

    /** As Redis does when it is short of memory: any key that can expire, whatever becomes of its fellows. */
    private void evict(String pattern) {
        service.keys(pattern).forEach(key -> service.redis("EVAL", EVICT, 1, key));
    }

    private void checkUser(String user) {
        String order = pick(List.of("newest", "oldest"));
        assertThat(likes(api.walk(path("/v1/users/%s/likes?limit=3&order=%s", user, order)), "", user))
                .isEqualTo(ordered(model.history(user), order));
        JsonObject totals = api.user(user);
        assertThat(totals.getInteger("given")).isEqualTo(model.history(user).size());
        assertThat(totals.getLong("received")).isEqualTo(model.received(user));
    }

    private JsonObject randomOp() {
        if (random.nextInt(3) == 0) {
            return Client.op("unlike", "post", resource(), pick(USERS));
        }
        return Client.op("like", "post", resource(), pick(USERS))
                .put("reaction", random.nextBoolean() ? null : pick(List.of("like", "love", "wow")))
                .put("owner", random.nextInt(8) == 0 ? pick(USERS) : null);
    }

    /** Attention moves on, so that resources go idle and come back. */
    private String resource() {
        return "r" + (step / 40 + random.nextInt(2)) % 8;
    }

    private String anyResource() {
        return "r" + random.nextInt(9);
    }

    private static List<Model.Like> likes(List<JsonObject> items, String id, String user) {
        return items.stream()
                .map(item -> new Model.Like(
                        item.getString("id", id),
                        item.getString("user", user),
                        item.getString("reaction"),
                        item.getString("likedAt")))
                .toList();
    }

    private static List<Model.Like> ordered(List<Model.Like> oldestFirst, String order) {
        List<Model.Like> likes = new ArrayList<>(oldestFirst);
        if (order.equals("newest")) {
            Collections.reverse(likes);
        }
        return likes;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
