package dev.plaudit.internal.like;

import static dev.plaudit.testing.Client.objects;
import static dev.plaudit.testing.Client.path;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.config.Types;
import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random requests to two nodes, with a cache so small and short-lived that every path through it is taken. For a longer
 * search, set {@code model.seed} and {@code model.steps}.
 */
class ModelTest {
    private static final String SETTINGS = """
            partitions: 3
            cache: {window: 3, ttl: 150ms}
            flush: {interval: 20ms}
            auth: {apiKeys: [%s], jwtSecret: %s}
            types: {post: {%s}}
            """;
    private static final List<String> USERS = List.of("a", "A", "a ", "b", "c", "d", "e", "f", "g", "1", "01", "安");
    private static final List<String> RESOURCES = Crowd.users("r", 9);
    private static final List<String> SCOPES = List.of("staff", "club");
    private static final List<String> ORDERS = List.of("newest", "oldest");
    private static final int STEPS = Integer.getInteger("model.steps", 1000);
    private static final String EVICT = "if redis.call('PTTL', KEYS[1]) > 0 then redis.call('DEL', KEYS[1]) end";

    private final Random random = new Random(Long.getLong("model.seed", 1));

    /** Apart, since waiting reads a varying number of times. */
    private final Random nodeChoice = new Random(1);

    private final Moment yesterday = Moment.now().minus(Duration.ofDays(1));
    private List<TestService> nodes;
    private Types.Type type;
    private Model model;
    private ModelReads reads;
    private int step;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reactions: [like, love, wow]",
                "reactions: [up, down], weights: {down: -1}, maxAmount: 3, selfLikes: false",
                "reactions: ['+1', ❤️, 👀], weights: {❤️: 5, 👀: -2}, perUser: 2, maxAmount: 12, lateWrites: 7d"
            })
    void everyAnswerMatchesAPlainModel(String typeSettings) {
        String settings = SETTINGS.formatted(Tokens.API_KEY, Tokens.SECRET, typeSettings);
        try (TestService first = TestService.start(settings);
                TestService second = first.another(settings)) {
            nodes = List.of(first, second);
            type = first.settings().types().get("post");
            model = new Model(type);
            reads = new ModelReads(model, this::api);
            List<Runnable> steps = List.of(
                    this::write,
                    this::write,
                    this::write,
                    this::batch,
                    this::batch,
                    this::read,
                    this::read,
                    this::list,
                    this::seldom);
            for (step = 0; step < STEPS; step++) {
                pick(steps).run();
            }
            api().flush();
            assertThat(api().verify(false)).isEmpty();
            reads.folded(RESOURCES, type.reactions().get(1), "2020-01-01T00:00:00Z");
            USERS.forEach(this::unblock);
            USERS.forEach(user -> reads.user(user, pick(ORDERS)));
            reads.log();
            assertThat(first.metric("plaudit_cache_lookups_total") + second.metric("plaudit_cache_lookups_total"))
                    .as("large-resource lookups")
                    .isPositive();
        } catch (AssertionError failure) {
            throw new AssertionError("at step " + step + ": " + failure.getMessage(), failure);
        }
    }

    private void write() {
        JsonObject op = randomOp();
        Client.Reply reply = api().write(op.copy().put("durable", random.nextInt(20) == 0));
        check(op, false, reply.status() == 200 ? reply.json() : JsonObject.of("error", reply.json()));
    }

    /** Backdated likes share a few times, so that ties are common. */
    private void batch() {
        List<JsonObject> ops =
                Stream.generate(this::randomOp).limit(1 + random.nextInt(12)).toList();
        ops.stream()
                .filter(op -> List.of("like", "addReaction").contains(op.getString("op")) && random.nextInt(3) == 0)
                .forEach(op -> op.put("likedAt", "2020-01-0" + (1 + random.nextInt(3)) + "T00:00:00.000000Z"));
        boolean imported = random.nextBoolean();
        JsonObject body = JsonObject.of("ops", new JsonArray(ops), "source", imported ? "import" : "user");
        List<JsonObject> results = objects(api().call("POST", "/v1/batch", body).ok(), "results");
        IntStream.range(0, ops.size()).forEach(n -> check(ops.get(n), imported, results.get(n)));
    }

    private void check(JsonObject op, boolean imported, JsonObject answer) {

        assertThat(Client.outcome(answer))
                .as("%s gave %s", op, answer)
                .isEqualTo(model.write(op, imported, answer.getString("likedAt")));
        if (!answer.containsKey("error")) {
            reads.summary(answer, op.getString("user"));
        }
    }

    private void read() {
        reads.feed(resource(), pick(RESOURCES), pick(USERS));
        reads.resource(api().summary("post", pick(RESOURCES)));
        reads.asEndUser(resource(), pick(USERS), pick(SCOPES), random.nextBoolean());
    }

    private void list() {
        switch (random.nextInt(8)) {
            case 0 -> reads.holding(pick(type.reactions()), resource(), pick(USERS));
            case 1, 2, 3 ->
                reads.friends(
                        pick(RESOURCES),
                        USERS.stream().filter(user -> random.nextBoolean()).toList());
            default -> reads.likers(resource(), pick(ORDERS), 1 + random.nextInt(5));
        }
    }

    private void seldom() {
        String user = pick(USERS);
        String owner = model.attributes(resource()).getString("owner", user);
        String by = pick(List.of("likes", "score"));
        switch (random.nextInt(24)) {
            case 0, 1, 2, 3, 4, 5, 6, 7 -> administer(user, resource());
            case 8, 9, 10, 11, 12, 13 -> set(resource());
            case 14, 15, 16, 17 -> evict(pick(List.of("v3:e:*", "v3:o:*", "v3:f:*")));
            case 18 -> {
                if (random.nextBoolean()) {
                    nodes.get(0).emptyRedis();
                } else {
                    await().pollInterval(Duration.ofMillis(10))
                            .until(() -> nodes.get(0).keys("v3:pinned").isEmpty());
                }
            }
            case 19 -> reads.ranking("owner", owner, by, user);
            case 20 -> reads.ranking("parent", "p", by, user);
            case 21 -> reads.received(owner);
            case 22 -> reads.rankingForEndUser(user, pick(SCOPES));
            default -> reads.user(pick(List.of(user, owner)), pick(ORDERS));
        }
    }

    private void administer(String user, String id) {
        String otherUser =
                pick(USERS.stream().filter(each -> !each.equals(user)).toList());
        String otherId =
                pick(RESOURCES.stream().filter(each -> !each.equals(id)).toList());
        boolean hide = random.nextInt(4) > 0;

        String reaction = pick(type.reactions());
        switch (random.nextInt(13)) {
            case 0, 1 -> mergeUser(user, otherUser);
            case 2, 3 ->
                assertThat(api().mergeResource("post", id, otherId)).isEqualTo(model.mergeResource(id, otherId));
            case 4 ->
                assertThat(api().admin("DELETE", path("/users/%s", user), null, "removed"))
                        .isEqualTo(model.erase(user));
            case 5 ->
                assertThat(api().admin("DELETE", path("/resources/post/%s", id), null, "removed"))
                        .isEqualTo(model.remove(id));
            case 6, 7, 8, 9 -> assertThat(api().block(user, hide)).isEqualTo(model.block(user, hide));
            case 10 ->
                assertThat(api().admin("DELETE", path("/resources/post/%s?reaction=%s", id, reaction), null, "removed"))
                        .isEqualTo(model.removeReaction(id, reaction));
            default ->
                unblock(USERS.stream().filter(model::isBlocked).findFirst().orElse(user));
        }
    }

    private void mergeUser(String user, String into) {
        String merge = path("/users/%s/merge", user);
        JsonObject body = JsonObject.of("into", into);
        if (model.isBlocked(into)) {
            assertThat(Client.outcome(
                            api().call("POST", "/v1/admin" + merge, body).json()))
                    .isEqualTo("blocked");
        } else {
            assertThat(api().admin("POST", merge, body, "moved")).isEqualTo(model.mergeUser(user, into));
        }
    }

    private void unblock(String user) {
        assertThat(api().unblock(user)).isEqualTo(model.unblock(user));
    }

    private void set(String id) {
        JsonObject values = new JsonObject();
        Stream.of(
                        Map.entry("owner", pick(USERS)),
                        Map.entry("parent", "p"),
                        Map.entry("base", random.nextInt(3)),
                        Map.entry("scope", pick(SCOPES)),
                        Map.entry("createdAt", yesterday.toString()),
                        Map.entry("locked", random.nextInt(3) == 0),
                        Map.entry("trashed", random.nextInt(3) == 0))
                .filter(each -> random.nextBoolean())
                .forEach(each -> values.put(each.getKey(), random.nextInt(4) == 0 ? null : each.getValue()));
        model.set(id, values);
        reads.resource(api().set("post", id, values));
    }

    /** As Redis does when it is short of memory: any key that can expire, whatever becomes of its fellows. */
    private void evict(String pattern) {
        nodes.get(0).keys(pattern).forEach(key -> nodes.get(0).redis("EVAL", EVICT, 1, key));
    }

    private JsonObject randomOp() {
        String kind =
                pick(List.of("like", "like", "addReaction", "addReaction", "addReaction", "unlike", "removeReaction"));
        JsonObject op = Client.op(kind, "post", resource(), pick(USERS));
        if (kind.endsWith("Reaction") || (kind.equals("like") && random.nextBoolean())) {
            op.put("reaction", pick(type.reactions()));
        }
        if (kind.equals("addReaction") && random.nextBoolean()) {
            op.put("amount", 1 + random.nextInt(type.maxAmount()));
        }
        if (List.of("like", "addReaction").contains(kind) && random.nextInt(8) == 0) {
            op.put("owner", pick(USERS));
        }
        if (type.lateWrites() != null && random.nextInt(12) > 0) {
            op.put(
                    "at",
                    yesterday
                            .plus(Duration.ofSeconds(step / 50 + random.nextInt(4)))
                            .toString());
        }
        return op;
    }

    /** Attention moves on, so that resources go idle and come back. */
    private String resource() {
        return "r" + (step / 40 + random.nextInt(2)) % 8;
    }

    private Client api() {
        return nodes.get(nodeChoice.nextInt(nodes.size())).api();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
