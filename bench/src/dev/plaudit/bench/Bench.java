package dev.plaudit.bench;

import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the named parts, or all, and writes the tables and the chart to target/bench. See docs/performance.md. */
public final class Bench {
    private static final List<String> PARTS =
            List.of("spread", "feed", "mixed", "regulars", "site", "viral", "live", "webhook", "merge", "growth");

    /** Enough for the resources that nobody has liked to have been read once. */
    private static final long FEED_WARM_UP_PAGES = Long.getLong("pages", 150_000);

    /** So that the site, votes and plain likes have loaded about as many resources when they are timed. */
    private static final long SITE_WARM_UP = FEED_WARM_UP_PAGES;

    private static final long REGULARS_LIKES = Long.getLong("regularsLikes", 500_000);
    private static final long VIRAL_LIKERS = Long.getLong("likers", 1_000_000);
    private static final int SETTLE_SECONDS = Integer.getInteger("settle", 12);

    private final List<String> parts;
    private final List<WorkloadComparison> comparisons = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private Bench(List<String> parts) {
        this.parts = parts;
    }

    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.ROOT);
        if (!PARTS.containsAll(List.of(args))) {
            System.err.println("usage: bench/run [" + String.join("] [", PARTS) + "]");
            System.exit(2);
        }
        Bench bench = new Bench(args.length == 0 ? PARTS : List.of(args));
        bench.runWorkloads();
        bench.runWebhook();
        bench.runMerge();
        bench.runGrowth();
        bench.report();
        System.exit(0);
    }

    private void runWorkloads() throws IOException {
        if (List.of("webhook", "merge", "growth").containsAll(parts)) {
            return;
        }
        try (MySqlServer mysql = mysql();
                RedisServer redis = redis();
                RedisServer behindRedis = redis();
                RedisServer bareRedis = redis();
                BenchServer plaudit = BenchServer.plaudit(redis, mysql);
                BenchServer behind = BenchServer.writeBehind(behindRedis, mysql);
                BenchServer bare = BenchServer.bareScript(bareRedis);
                BenchServer sql = BenchServer.plainSql(mysql)) {
            // The feeds read what this writes.
            if (Stream.of("spread", "feed", "mixed").anyMatch(parts::contains)) {
                noteMemory("spread", compare("spread", 0, plaudit, behind, bare, sql), plaudit, behind);
            }
            if (parts.contains("feed")) {
                compare("feed", FEED_WARM_UP_PAGES, plaudit, behind, bare);
            }
            if (parts.contains("mixed")) {
                compare("mixed", parts.contains("feed") ? 0 : FEED_WARM_UP_PAGES, plaudit, behind, bare);
            }
            if (parts.contains("regulars")) {
                Stream.of(plaudit, behind)
                        .forEach(server ->
                                new WorkloadComparison("regulars-like", server).warmUp(server, REGULARS_LIKES));
                compare("regulars", FEED_WARM_UP_PAGES, plaudit, behind);
            }
            if (parts.contains("site")) {
                compareSite(plaudit);
            }
            if (parts.contains("viral")) {
                runViral(plaudit, behind, bare);
            }
            if (parts.contains("live")) {
                notes.addAll(new LiveBenchmark(plaudit).run());
            }
            checkCounts(plaudit, behind);
        }
    }

    private void compareSite(BenchServer plaudit) throws IOException {
        SiteData.prepare(plaudit);
        List<WorkloadComparison> all = Stream.of("site", "votes", "plain")
                .map(workload -> new WorkloadComparison(workload, plaudit))
                .toList();
        WorkloadComparison.runInTurns(all, SITE_WARM_UP);
        comparisons.addAll(all);
    }

    private void runViral(BenchServer plaudit, BenchServer behind, BenchServer bare) {
        Stream.of(plaudit, behind, bare).forEach(server -> server.redisCli("FLUSHALL"));
        plaudit.awaitFlush();
        WorkloadComparison viral = compare("viral", VIRAL_LIKERS, plaudit, behind, bare);
        noteMemory("viral", viral, plaudit, behind);
        // wrk does not count the requests that are under way when it stops.
        long unacknowledged =
                plaudit.sql("SELECT COUNT(*) FROM plaudit_likes WHERE resource_id = 'viral'") - viral.served(plaudit);
        require(
                unacknowledged >= 0 && unacknowledged < 10_000,
                "the viral post's rows differ from its acknowledgements");
    }

    private WorkloadComparison compare(String workload, long minWarmUpRequests, BenchServer... servers) {
        WorkloadComparison comparison = new WorkloadComparison(workload, servers);
        WorkloadComparison.runInTurns(List.of(comparison), minWarmUpRequests);
        comparisons.add(comparison);
        return comparison;
    }

    private void noteMemory(String workload, WorkloadComparison comparison, BenchServer plaudit, BenchServer behind) {
        notes.add("Redis after %s: Plaudit %.1f MB for %,d likes; write-behind %.1f MB for %,d."
                .formatted(
                        workload,
                        settledMegabytes(plaudit),
                        comparison.served(plaudit),
                        behind.redisMegabytes(),
                        comparison.served(behind)));
    }

    /** Plaudit trims its journals and large entries some seconds after a flush, so this is the least seen meanwhile. */
    private static double settledMegabytes(BenchServer plaudit) {
        double least = plaudit.redisMegabytes();
        for (int second = 0; second < SETTLE_SECONDS; second++) {
            LockSupport.parkNanos(1_000_000_000);
            least = Math.min(least, plaudit.redisMegabytes());
        }
        return least;
    }

    private static void checkCounts(BenchServer plaudit, BenchServer behind) {
        plaudit.awaitFlush();
        long rows = plaudit.sql("SELECT COUNT(*) FROM plaudit_likes");
        require(
                rows == plaudit.sql("SELECT SUM(like_count) FROM plaudit_resources"),
                "the counts differ from the rows");
        require(
                rows == plaudit.sql("SELECT SUM(op = 'like') - SUM(op = 'unlike') FROM plaudit_events"),
                "the log differs from the rows");
        require(
                behind.sql("SELECT COUNT(*) FROM behind_likes") == behind.sql("SELECT SUM(likes) FROM behind_counts"),
                "the write-behind baseline's counts differ from its rows");
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }

    private void runWebhook() throws IOException {
        if (!parts.contains("webhook")) {
            return;
        }
        try (WebhookBenchmark webhook = new WebhookBenchmark();
                MySqlServer mysql = mysql();
                RedisServer redis = redis();
                BenchServer plaudit = BenchServer.plaudit(redis, mysql, webhook.variables())) {
            notes.addAll(webhook.run(plaudit));
        }
    }

    private void runMerge() throws IOException {
        if (!parts.contains("merge")) {
            return;
        }
        try (MySqlServer mysql = mysql();
                RedisServer redis = redis();
                BenchServer plaudit = BenchServer.plaudit(redis, mysql)) {
            notes.add(MergeBenchmark.run(plaudit));
        }
    }

    private void runGrowth() throws IOException {
        if (!parts.contains("growth")) {
            return;
        }
        try (MySqlServer smallMySql = mysql();
                MySqlServer largeMySql = mysql();
                RedisServer smallRedis = redis();
                RedisServer largeRedis = redis();
                BenchServer small = BenchServer.plaudit(smallRedis, smallMySql);
                BenchServer large = BenchServer.plaudit(largeRedis, largeMySql)) {
            notes.add(String.join("\n", new GrowthBenchmark(small, large).run()));
        }
    }

    private void report() throws IOException {
        String table =
                comparisons.stream().flatMap(WorkloadComparison::rows).collect(Collectors.joining("\n", """
                | Workload | Server | Requests/s | p99 ms | Server µs | Redis µs | MySQL µs | Max lag ms | Errors |
                |---|---|--:|--:|--:|--:|--:|--:|--:|
                """, "\n\n"));
        String report = (comparisons.isEmpty() ? "" : table) + String.join("\n\n", notes) + "\n";
        Path folder = Files.createDirectories(Path.of("target", "bench"));
        Files.writeString(folder.resolve("report.md"), report);
        Files.writeString(
                folder.resolve("chart.svg"),
                BarChart.draw(
                        comparisons.stream().flatMap(WorkloadComparison::bars).toList()));
        System.out.print(report);
    }

    private static RedisServer redis() {
        return TestServers.redis("--appendonly", "yes", "--appendfsync", "everysec");
    }

    /** These come after the tests' own options, and so replace them. */
    private static MySqlServer mysql() {
        return TestServers.mysql(
                "--innodb-buffer-pool-size=1G",
                "--innodb-flush-log-at-trx-commit=1",
                "--innodb-file-per-table=ON",
                "--innodb-log-file-size=512M");
    }
}
