package dev.plaudit.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Merges a very large resource into another, and meanwhile times single likes of others. */
final class MergeBenchmark {
    private static final int LIKES = Integer.getInteger("stored", 1_000_000);

    private MergeBenchmark() {}

    static String run(BenchServer plaudit) {
        SampleHistory.createNumbers(plaudit);
        plaudit.sql("""
        INSERT INTO plaudit_likes (type, resource_id, user_id, reaction, liked_at)
        SELECT 'post', 'source', CONCAT('u', i), 'like', UTC_TIMESTAMP(6) - INTERVAL i SECOND
        FROM (SELECT a.n * 1000 + b.n AS i FROM numbers a, numbers b) numbered WHERE i < %d""".formatted(LIKES));
        plaudit.sql("""
        INSERT INTO plaudit_resources (type, resource_id, like_count, reactions, version, partition_no)
        VALUES ('post', 'source', %1$d, '{"like":%1$d}', 1, CRC32('post:source') MOD 16)""".formatted(LIKES));

        long started = System.nanoTime();
        CompletableFuture<Long> merge =
                CompletableFuture.supplyAsync(() -> plaudit.api().mergeResource("post", "source", "target"));
        List<Long> millis = new ArrayList<>();
        double heap = 0;
        while (merge.copy().completeOnTimeout(null, 20, TimeUnit.MILLISECONDS).join() == null) {
            long sent = System.nanoTime();
            plaudit.api().like("post", "other" + millis.size() % 100, "u" + millis.size());
            millis.add((System.nanoTime() - sent) / 1_000_000);
            if (millis.size() % 500 == 1) {
                heap = Math.max(heap, plaudit.liveHeapBytes());
            }
        }
        double seconds = (System.nanoTime() - started) / 1e9;
        if (merge.join() != LIKES || plaudit.api().count("post", "target") != LIKES) {
            throw new IllegalStateException("the merge moved " + merge.join() + " likes");
        }
        Collections.sort(millis);
        return "Merge of %,d likes: %.0f s, with at most %.0f MB of live heap. %,d other likes meanwhile: median %d ms, slowest %d ms."
                .formatted(
                        LIKES,
                        seconds,
                        heap / 1e6,
                        millis.size(),
                        millis.get(millis.size() / 2),
                        millis.get(millis.size() - 1));
    }
}
