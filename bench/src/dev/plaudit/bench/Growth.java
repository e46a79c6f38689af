package dev.plaudit.bench;

import dev.plaudit.internal.value.Cursor;
import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Times single requests on a million stored likes, and again with ten million. Each million is older than the one
 * before, as a site's history is. A tenth of every million goes to one large resource; the rest, a hundred at a time, to
 * resources of their own, whose authors own a hundredth each. The rows are written with SQL, which is quicker.
 */
final class Growth {
    private static final int SAMPLES = 200;
    private static final int TOP_SAMPLES = 3;
    private static final int RESOURCES_PER_MILLION = 9000;

    private final Contestant plaudit;
    private final Client api;
    private int untouched;

    Growth(Contestant plaudit) {
        this.plaudit = plaudit;
        this.api = plaudit.api();
    }

    List<String> run() {
        plaudit.sql(
                "CREATE TABLE numbers (n INT PRIMARY KEY) WITH RECURSIVE r (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n < 999) SELECT n FROM r");
        store(0, 1);
        for (int warmUps = 0; warmUps < 8; warmUps++) {
            measure(1, 1);
        }
        Map<String, Double> small = measure(1, TOP_SAMPLES);
        store(1, 10);
        Map<String, Double> large = measure(10, TOP_SAMPLES);
        return Stream.concat(
                        Stream.of("| Median ms | 1,000,000 likes | 10,000,000 likes | Ratio |", "|---|--:|--:|--:|"),
                        small.keySet().stream()
                                .map(name -> "| %s | %.2f | %.2f | %.1f |"
                                        .formatted(
                                                name,
                                                small.get(name),
                                                large.get(name),
                                                large.get(name) / small.get(name))))
                .toList();
    }

    private void store(int fromMillion, int toMillion) {
        for (int million = fromMillion; million < toMillion; million++) {
            plaudit.sql("""
                    INSERT INTO plaudit_likes (type, resource_id, user_id, reaction, liked_at) SELECT 'post', IF(i < 100000, 'large', %1$d * %2$d + i DIV 100 - 1000),
                      CONCAT('u', (%1$d * 1000000 + i) * 7919 MOD 10000000), 'like',
                      UTC_TIMESTAMP(6) - INTERVAL (%1$d * 1000000 + i * 7919 MOD 1000000) * 2 SECOND
                    FROM (SELECT a.n * 1000 + b.n AS i FROM numbers a, numbers b) numbered ORDER BY i""".formatted(million, RESOURCES_PER_MILLION));
        }
        plaudit.sql("""
                REPLACE INTO plaudit_resources (type, resource_id, owner_id, like_count, reactions, version, partition_no) SELECT type, resource_id, CONCAT('author', CRC32(resource_id) MOD 100), COUNT(*),
                  CONCAT('{"like":', COUNT(*), '}'), 1, CRC32(CONCAT('post:', resource_id)) MOD 16
                FROM plaudit_likes GROUP BY type, resource_id""");
        plaudit.sql(
                "REPLACE INTO plaudit_owner_totals SELECT owner_id, partition_no, SUM(like_count) FROM plaudit_resources GROUP BY 1, 2");
        if (fromMillion == 0) {
            plaudit.sql("""
                    INSERT INTO plaudit_hourly_counts SELECT type, DATE_FORMAT(liked_at, '%Y-%m-%d %H:00:00'), resource_id, COUNT(*)
                    FROM plaudit_likes WHERE liked_at > UTC_TIMESTAMP() - INTERVAL 174 HOUR GROUP BY 1, 2, 3""");
        }
    }

    private Map<String, Double> measure(int millions, int topSamples) {
        Random random = new Random(untouched);
        Supplier<String> cold = () -> "" + (random.nextInt(millions) * RESOURCES_PER_MILLION + untouched++);
        Supplier<String> deep = () -> Cursor.of(
                "NEWEST",
                Moment.now()
                        .minus(Duration.ofSeconds(random.nextInt(millions * 1_900_000)))
                        .micros(),
                "",
                "");
        Map<String, Double> medians = new LinkedHashMap<>();
        medians.put("A cold like", time(SAMPLES, 0, () -> api.like("post", cold.get(), "newcomer")));
        api.flush();
        medians.put(
                "A cold first page", time(SAMPLES, 0, () -> api.get("/v1/resources/post/" + cold.get() + "/likes")));
        medians.put(
                "A deep cursor page",
                time(SAMPLES, 0, () -> api.get("/v1/resources/post/large/likes?cursor=" + deep.get())));
        medians.put("An author's total", time(SAMPLES, 0, () -> api.user("author" + random.nextInt(100))));
        // Each waits out the top lists' cache first.
        long wait = topSamples == 1 ? 0 : 3200;
        medians.put("The top list of 24 hours", time(topSamples, wait, () -> api.get("/v1/top/post")));
        medians.put("The top list of all time", time(topSamples, wait, () -> api.get("/v1/top/post?window=all")));
        return medians;
    }

    private static double time(int samples, long pauseMillis, Runnable request) {
        List<Long> nanos = new ArrayList<>();
        for (int n = 0; n < samples; n++) {
            LockSupport.parkNanos(pauseMillis * 1_000_000);
            long started = System.nanoTime();
            request.run();
            nanos.add(System.nanoTime() - started);
        }
        return Race.median(nanos, each -> each / 1e6);
    }
}
