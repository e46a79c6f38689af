package dev.plaudit.internal.persistence.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifierTest {
    @AutoClose
    private final TestService service = TestService.start("{partitions: 2, cache: {window: 5}}");

    private final Client api = service.api();

    @BeforeEach
    void like() {
        api.batch(Stream.of("a", "b", "c")
                .map(user -> Client.op("like", "post", "1", user, "owner", "w"))
                .toList());
        api.flush();
        assertThat(api.verify(false)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            count  | 3 | UPDATE plaudit_resources SET like_count = 9
            count  | 3 | UPDATE plaudit_resources SET reactions = 'junk'
            count  | 2 | DELETE FROM plaudit_likes WHERE user_id = 'a'
            count  | 3 | INSERT INTO plaudit_likes (type, resource_id, user_id, reaction, liked_at) VALUES ('stray', '7', 'a', 'like', '2020-01-01')
            total  | 3 | UPDATE plaudit_owner_sums SET likes = 9
            total  | 3 | INSERT INTO plaudit_owner_sums VALUES ('nobody', 'post', 'like', 0, 4, 0, 4, 4)
            hourly | 3 | DELETE FROM plaudit_counts_by_hour
            hourly | 3 | UPDATE plaudit_counts_by_hour SET likes = 9 WHERE of_owner
            ranking| 3 | UPDATE plaudit_rankings SET group_id = 'other'
            ranking| 3 | UPDATE plaudit_rankings SET last_liked_at = '2020-01-01'
            ranking| 3 | INSERT INTO plaudit_sort_values VALUES ('post', '1', 'type', 'hot', '', 1)
            total  | 3 | UPDATE plaudit_owner_sums SET users = 9
            top    | 3 | UPDATE plaudit_top_lists SET leaders = REPLACE(leaders, '"id":"1"', '"id":"2"')
            count  | 3 | UPDATE plaudit_likes SET chosen = '{"like":5}' WHERE user_id = 'a'
            count  | 3 | UPDATE plaudit_resources SET amounts = '{"like":9}'
            chosen | 3 | UPDATE plaudit_likes SET chosen = 'junk' WHERE user_id = 'a'
            chosen | 3 | UPDATE plaudit_likes SET chosen = '{"love":2}' WHERE user_id = 'a'
            total  | 3 | UPDATE plaudit_owner_sums SET amount = 9
            cache  | 3 | UPDATE plaudit_likes SET user_id = 'z' WHERE user_id = 'a'
            """)
    void damageInMySqlIsFoundAndRepaired(String kind, long likes, String damage) {
        service.sql(damage);

        assertFoundAndRepaired(kind, likes);
    }

    @ParameterizedTest
    @CsvSource({"HDEL, e", "ZREM, o"})
    void damageInTheCacheIsFoundAndRepaired(String command, String key) {
        // Listing the likers builds their order.
        api.likers("post", "1");
        service.redis(command, service.keys("v3:" + key + ":post:1").get(0), "b");

        assertFoundAndRepaired("cache", 3);
        assertThat(api.like("post", "1", "b").getBoolean("changed")).isFalse();
    }

    @Test
    void loadRaisesNoFalseAlarmAndARepairUnderLoadLosesNothing() {
        api.batch(IntStream.range(0, 600)
                .mapToObj(n -> Client.op("like", "many", "r" + n, "a", "owner", "o" + n))
                .toList());
        Random random = new Random(1);
        Set<String> standing = new HashSet<>();
        Crowd.during(
                n -> {
                    String user = "u" + random.nextInt(30);
                    boolean likes = standing.add(user) || !standing.remove(user);
                    JsonObject answer = likes ? api.like("busy", "1", user) : api.unlike("busy", "1", user);
                    assertThat(answer.getInteger("count")).isEqualTo(standing.size());
                },
                () -> {
                    IntStream.range(0, 5)
                            .forEach(n -> assertThat(api.verify(false)).isEmpty());
                    service.sql("UPDATE plaudit_resources SET like_count = 9 WHERE type = 'post'");
                    assertFoundAndRepaired("count", 3);
                });
        assertThat(api.likers("busy", "1")).containsExactlyInAnyOrderElementsOf(standing);
    }

    @ParameterizedTest
    @CsvSource({"UPDATE plaudit_resources SET like_count = 9, 1", "UPDATE plaudit_owner_sums SET likes = 9, 0"})
    void aRepairClosesOnlyThePartitionOfADamagedResource(String damage, int closed) {
        List<List<String>> epochs = service.sql("SELECT partition_no, epoch FROM plaudit_partitions");
        service.sql(damage);

        assertThat(api.verify(true)).isNotEmpty();

        assertThat(service.sql("SELECT partition_no, epoch FROM plaudit_partitions"))
                .filteredOn(row -> !epochs.contains(row))
                .hasSize(closed);
    }

    private void assertFoundAndRepaired(String kind, long likes) {
        assertThat(Client.strings(api.verify(false), "kind")).contains(kind);
        assertThat(api.verify(true)).isNotEmpty().allMatch(difference -> difference.getBoolean("repaired"));
        assertThat(api.verify(false)).isEmpty();
        assertThat(api.count("post", "1"))
                .isEqualTo(likes)
                .isEqualTo(api.user("w").getLong("received"));
    }
}
