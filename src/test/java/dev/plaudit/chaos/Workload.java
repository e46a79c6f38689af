package dev.plaudit.chaos;

import dev.plaudit.chaos.Operation.Intent;
import dev.plaudit.chaos.Operation.Kind;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the clients ask. All of them draw on the same users, so they race. A few hot resources outgrow the cache's window;
 * the rest are touched ever more seldom, and keep expiring.
 */
final class Workload {
    static final String TYPE = "post";
    static final int PARTITIONS = 16;
    static final List<String> RESOURCES = names("post-", 150);
    static final List<String> USERS = names("user-", 60);
    static final Map<String, String> SETTINGS = Map.of(
            "PLAUDIT_PARTITIONS", Integer.toString(PARTITIONS),
            "PLAUDIT_CACHE_WINDOW", "8",
            "PLAUDIT_CACHE_TTL", "1s",
            "PLAUDIT_TYPES_POST_REACTIONS", "like,love");

    private static final int HOT = 6;

    private final Random random;
    private final int largestBatch;

    /** One request. A single intent goes to its own route, and several go in a batch. */
    record Request(List<Intent> intents, boolean durable) {}

    Workload(long seed, int largestBatch) {
        this.largestBatch = largestBatch;
        this.random = new Random(seed);
    }

    /** Gives every resource its owner. */
    static void prepare(Client api) {
        api.batch(RESOURCES.stream()
                .map(resource -> JsonObject.of("op", "owner", "type", TYPE, "id", resource, "owner", owner(resource)))
                .toList());
        api.flush();
    }

    static String owner(String resource) {
        return USERS.get(Math.floorMod(resource.hashCode(), 10));
    }

    static int partition(String resource) {
        return new Resource(TYPE, resource).partition(PARTITIONS);
    }

    Request next() {
        int dice = random.nextInt(10);
        if (dice < 3) {
            return new Request(List.of(intent(Kind.READ)), false);
        }
        int size = dice < 7 ? 1 : random.nextInt(2, largestBatch + 1);
        List<Intent> writes = Stream.generate(() -> intent(random.nextInt(5) < 3 ? Kind.LIKE : Kind.UNLIKE))
                .limit(size)
                .toList();
        return new Request(writes, random.nextInt(6) == 0);
    }

    /** Of the cold resources, some stay within the window and some outgrow it. */
    private Intent intent(Kind kind) {
        int resource = random.nextInt(random.nextInt(4) == 0 ? 1 + random.nextInt(RESOURCES.size()) : HOT);
        int user = random.nextInt(resource < HOT ? USERS.size() : 4 + resource % 30);
        String reaction = random.nextInt(4) == 0 ? "love" : "like";
        return new Intent(kind, RESOURCES.get(resource), USERS.get(user), kind == Kind.LIKE ? reaction : null);
    }

    private static List<String> names(String stem, int count) {
        return IntStream.range(0, count).mapToObj(n -> stem + n).toList();
    }
}
