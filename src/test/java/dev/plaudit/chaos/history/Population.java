package dev.plaudit.chaos.history;

import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The resources and users of a run, and the settings that go with them. */
public final class Population {
    /** A plain type. */
    public static final String POST = "post";
    /** A user may give two reactions, each with an amount. */
    public static final String STORY = "story";
    /** Every write carries the time at which the user acted. */
    public static final String NOTE = "note";

    public static final int PARTITIONS = 16;

    /** The first so many resources take most of the load. */
    public static final int HOT = 6;

    public static final int MAX_AMOUNT = 5;
    public static final List<String> REACTIONS = List.of("like", "love", "boo");
    public static final List<String> USERS =
            IntStream.range(0, 60).mapToObj(n -> "user-" + n).toList();
    /** The one user who is ever erased or merged away, so a change with no user is theirs. */
    public static final String LEAVER = "leaver";

    /** Whom the leaver is merged into. */
    public static final String HEIR = USERS.get(10);

    public static final List<Resource> RESOURCES = IntStream.range(0, 150)
            .mapToObj(n -> new Resource(List.of(POST, STORY, NOTE).get(n % 3), "r" + n))
            .toList();

    public static final String SETTINGS = """
            partitions: 16
            cache: {window: 8, ttl: 1s}
            types:
              post: {reactions: [like, love, boo]}
              story: {reactions: [like, love, boo], weights: {love: 2, boo: -1}, perUser: 2, maxAmount: 5}
              note: {reactions: [like, love, boo], lateWrites: 1h}
            """;

    private static final Map<String, Integer> STORY_WEIGHTS = Map.of("love", 2, "boo", -1);

    private Population() {}

    /** Gives every resource its owner. */
    public static void create(Client api) {
        api.batch(RESOURCES.stream()
                .map(each -> JsonObject.of("op", "owner", "type", each.type(), "id", each.id(), "owner", owner(each)))
                .toList());
        api.flush();
    }

    public static String owner(Resource resource) {
        return USERS.get(Math.floorMod(resource.id().hashCode(), 10));
    }

    public static long score(Resource resource, Map<String, Integer> chosen) {
        Map<String, Integer> weights = resource.type().equals(STORY) ? STORY_WEIGHTS : Map.of();
        return chosen.entrySet().stream()
                .mapToLong(each -> (long) weights.getOrDefault(each.getKey(), 1) * each.getValue())
                .sum();
    }
}
