package dev.plaudit.bench;

import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.value.query.Cursor;
import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import java.time.Duration;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The likes of one installation of the growth benchmark, in periods of equal size, each older than the one before. A
 * tenth of each period goes to one large resource; the rest, a hundred at a time, to resources of their own, whose
 * authors own a hundredth each. For every ten likes there is also a comment, liked once in the last week: a twentieth of
 * the comments have one parent, and a tenth one owner. The other owners have nine each. The log has a change for each of the periods' likes. These rows are
 * written with SQL, which is quicker, and the service works out the rest from them.
 */
final class SampleHistory {
    static final String LARGE_RESOURCE = "large";
    static final String LARGE_PARENT = "thread";
    static final String LARGE_OWNER = "prolific";

    private static final Duration NEWEST_AGE = Duration.ofDays(40);
    private static final int SECONDS_BETWEEN_LIKES = 2;
    private static final int AUTHORS = 100;
    private static final int LOG_BLOCK = 1024;

    private final BenchServer plaudit;
    private final int likesPerPeriod;
    private final int resourcesPerPeriod;
    private final int periods;
    private final Random random = new Random(1);
    private int touchedResources;

    /** @param likesPerPeriod a multiple of 1,000, up to 1,000,000 */
    SampleHistory(BenchServer plaudit, int likesPerPeriod, int periods) {
        this.plaudit = plaudit;
        this.likesPerPeriod = likesPerPeriod;
        this.resourcesPerPeriod = likesPerPeriod / 1_000 * 9;
        this.periods = periods;
    }

    Client api() {
        return plaudit.api();
    }

    /** A table of 0 to 999. */
    static void createNumbers(BenchServer plaudit) {
        plaudit.sql("""
                CREATE TABLE numbers (n INT PRIMARY KEY)
                WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 999) SELECT n FROM r""");
    }

    void store() {
        createNumbers(plaudit);
        IntStream.range(0, periods).forEach(this::storePeriod);
        plaudit.sql("""
                INSERT INTO plaudit_resources (type, resource_id, owner_id, like_count, reactions, version, partition_no)
                SELECT type, resource_id, CONCAT('author', CRC32(resource_id) MOD %d), COUNT(*),
                  CONCAT('{"like":', COUNT(*), '}'), 1, CRC32(CONCAT('post:', resource_id)) MOD 16
                FROM plaudit_likes GROUP BY type, resource_id""".formatted(AUTHORS));
        storeComments();
        storeLog();
        // As after an upgrade.
        plaudit.sql("INSERT INTO plaudit_state VALUES ('totals.filled', '')");
        plaudit.sql("INSERT INTO plaudit_folded_types (type) VALUES ('post'), ('comment')");
        await().atMost(Duration.ofMinutes(20))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .until(() -> Stream.of("post", "comment")
                                .allMatch(type -> api().get("/v1/top/" + type + "?window=30d")
                                        .getBoolean("fresh"))
                        && Stream.of(
                                        "/v1/ranking/comment?by=hot",
                                        "/v1/ranking/comment",
                                        "/v1/top/comment/owners?window=7d")
                                .allMatch(list -> api().get(list).getBoolean("fresh"))
                        && plaudit.sql("SELECT COUNT(*) FROM plaudit_state WHERE name = 'totals.filled'") == 0
                        && plaudit.sql("SELECT COUNT(*) FROM plaudit_event_index")
                                >= periods * likesPerPeriod / LOG_BLOCK);
    }

    private void storePeriod(int period) {
        plaudit.sql("""
                INSERT INTO plaudit_likes (type, resource_id, user_id, reaction, liked_at)
                SELECT 'post', IF(i < %2$d / 10, '%4$s', %1$d * %3$d + (i - %2$d DIV 10) DIV 100),
                  CONCAT('u', (%1$d * %2$d + i) * 7919 MOD 10000000), 'like',
                  UTC_TIMESTAMP(6) - INTERVAL %5$d + (%1$d * %2$d + i * 7919 MOD %2$d) * %6$d SECOND
                FROM (SELECT a.n * 1000 + b.n AS i FROM numbers a, numbers b) numbered WHERE i < %2$d ORDER BY i""".formatted(
                        period,
                        likesPerPeriod,
                        resourcesPerPeriod,
                        LARGE_RESOURCE,
                        NEWEST_AGE.toSeconds(),
                        SECONDS_BETWEEN_LIKES));
    }

    private void storeComments() {
        plaudit.sql("""
                INSERT INTO plaudit_resources
                  (type, resource_id, owner_id, parent_id, created_at, like_count, reactions, version, partition_no)
                SELECT 'comment', i, IF(i MOD 10 = 0, '%s', CONCAT('writer', i DIV 10)), IF(i MOD 20 = 0, '%s', NULL),
                  UTC_TIMESTAMP(6) - INTERVAL CRC32(i) MOD 3000000 SECOND, 1, '{"like":1}', 1,
                  CRC32(CONCAT('comment:', i)) MOD 16
                FROM (SELECT a.n * 1000 + b.n AS i FROM numbers a, numbers b) numbered WHERE i < %d""".formatted(LARGE_OWNER, LARGE_PARENT, periods * likesPerPeriod / 10));
        plaudit.sql("""
                INSERT INTO plaudit_likes (type, resource_id, user_id, reaction, liked_at)
                SELECT type, resource_id, CONCAT('c', resource_id), 'like',
                  UTC_TIMESTAMP(6) - INTERVAL CRC32(resource_id) MOD 600000 SECOND
                FROM plaudit_resources WHERE type = 'comment'""");
    }

    /** A hundred changes to a resource, ten thousand to an owner and one to a user, spread over the whole log. */
    private void storeLog() {
        long start = Moment.now().minus(Duration.ofDays(1)).micros();
        for (int period = 0; period < periods; period++) {
            plaudit.sql("""
                    INSERT INTO plaudit_events
                      (seq, op, source, type, resource_id, user_id, reaction, owner_id, liked_at, like_count, version, partition_no)
                    SELECT %1$d + i, 'like', 'user', 'post', i MOD %2$d, CONCAT('u', i), 'like', CONCAT('author', i MOD %2$d DIV 100),
                      UTC_TIMESTAMP(6), 1, %1$d + i, 0
                    FROM (SELECT %3$d + a.n * 1000 + b.n AS i FROM numbers a, numbers b WHERE a.n < %4$d) numbered ORDER BY i""".formatted(
                            start, periods * likesPerPeriod / 100, period * likesPerPeriod, likesPerPeriod / 1000));
        }
        plaudit.sql("REPLACE INTO plaudit_state VALUES ('log.folded', %1$d), ('log.head', %1$d)"
                .formatted(start + (long) periods * likesPerPeriod));
    }

    /** A number below that of the log's users, divided by so much. */
    int randomInLog(int divisor) {
        return random.nextInt(Math.max(1, periods * likesPerPeriod / divisor));
    }

    /** One that is not in Redis, from any period. */
    String untouchedResource() {
        return "" + (random.nextInt(periods) * resourcesPerPeriod + touchedResources++);
    }

    /** A position anywhere among the large resource's likers. */
    String randomCursor() {
        int seconds = random.nextInt(periods * likesPerPeriod * SECONDS_BETWEEN_LIKES * 9 / 10);
        return Cursor.of(
                "NEWEST", Moment.now().minus(NEWEST_AGE.plusSeconds(seconds)).micros(), "", "");
    }

    String randomAuthor() {
        return "author" + random.nextInt(AUTHORS);
    }
}
