package dev.plaudit.bench;

import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.value.Cursor;
import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import java.time.Duration;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The likes of one installation of the growth benchmark, in periods of equal size, each older than the one before. A
 * tenth of each period goes to one large resource; the rest, a hundred at a time, to resources of their own, whose
 * authors own a hundredth each. These rows are written with SQL, which is quicker. The last week's likes, the same in
 * every installation, go through the service, so that it builds its top lists itself.
 */
final class SampleHistory {
    static final String LARGE_RESOURCE = "large";

    private static final Duration NEWEST_AGE = Duration.ofDays(40);
    private static final int SECONDS_BETWEEN_LIKES = 2;
    private static final int AUTHORS = 100;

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

    void store() {
        plaudit.sql("""
                CREATE TABLE numbers (n INT PRIMARY KEY)
                WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 999) SELECT n FROM r""");
        IntStream.range(0, periods).forEach(this::storePeriod);
        plaudit.sql("""
                INSERT INTO plaudit_resources (type, resource_id, owner_id, like_count, reactions, version, partition_no)
                SELECT type, resource_id, CONCAT('author', CRC32(resource_id) MOD %d), COUNT(*),
                  CONCAT('{"like":', COUNT(*), '}'), 1, CRC32(CONCAT('post:', resource_id)) MOD 16
                FROM plaudit_likes GROUP BY type, resource_id""".formatted(AUTHORS));
        // As after an upgrade, the service works out the rest from these two tables.
        plaudit.sql("INSERT INTO plaudit_state VALUES ('totals.filled', '')");
        plaudit.sql("INSERT INTO plaudit_folded_types (type) VALUES ('post')");
        likeLastWeek();
        await().atMost(Duration.ofMinutes(20))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .until(() -> api().get("/v1/top/post").getBoolean("fresh"));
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

    private void likeLastWeek() {
        Moment now = Moment.now();
        api().batch(IntStream.range(0, likesPerPeriod / 10)
                .mapToObj(n -> Client.op(
                        "like",
                        "post",
                        "recent" + n / 10,
                        "u" + n,
                        "likedAt",
                        now.minus(Duration.ofMinutes(random.nextInt(7 * 24 * 60)))
                                .toString()))
                .toList());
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
