package dev.plaudit.bench;

import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.TestServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the named parts, or all, and writes the tables and the chart to target/bench. See docs/performance.md. */
public final class Bench {
    private static final List<String> PARTS = List.of("spread", "feed", "viral", "live", "growth");

    private final List<String> parts;
    private final List<Race> races = new ArrayList<>();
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
        bench.race();
        bench.grow();
        bench.report();
        System.exit(0);
    }

    private void race() throws IOException {
        if (parts.equals(List.of("growth"))) {
            return;
        }
        try (MySqlServer mysql = mysql();
                RedisServer redis = redis();
                RedisServer baresRedis = redis();
                Contestant plaudit = Contestant.plaudit(redis, mysql);
                Contestant bare = Contestant.bareScript(baresRedis);
                Contestant sql = Contestant.plainSql(mysql)) {
            if (parts.contains("spread") || parts.contains("feed")) {
                Race spread = run(new Race("spread", plaudit, bare, sql), 0);
                noteMemory("spread", spread, plaudit, bare);
            }
            if (parts.contains("feed")) {
                // Long enough for the resources that nobody has liked to have been seen once.
                run(new Race("feed", plaudit, bare), 150_000);
            }
            if (parts.contains("viral")) {
                viral(plaudit, bare);
            }
            if (parts.contains("live")) {
                notes.addAll(new Audience(plaudit).run());
            }
            checkCounts(plaudit);
        }
    }

    private void viral(Contestant plaudit, Contestant bare) {
        Stream.of(plaudit, bare).forEach(contestant -> contestant.redisCli("FLUSHALL"));
        plaudit.api().flush();
        Race viral = run(new Race("viral", plaudit, bare), Long.getLong("likers", 1_000_000));
        noteMemory("viral", viral, plaudit, bare);
        // wrk does not count the requests that are under way when it stops.
        long unacknowledged =
                plaudit.sql("SELECT COUNT(*) FROM plaudit_likes WHERE resource_id = 'viral'") - viral.served(plaudit);
        require(
                unacknowledged >= 0 && unacknowledged < 10_000,
                "the viral post's rows differ from its acknowledgements");
    }

    private Race run(Race race, long head) {
        races.add(race.run(head));
        return race;
    }

    private void noteMemory(String workload, Race race, Contestant plaudit, Contestant bare) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> plaudit.redisCli("KEYS", "*:pinned").isBlank());
        notes.add("Redis after %s: Plaudit %.1f MB for %,d likes; bare script %.1f MB for %,d."
                .formatted(
                        workload,
                        plaudit.redisMegabytes(),
                        race.served(plaudit),
                        bare.redisMegabytes(),
                        race.served(bare)));
    }

    private static void checkCounts(Contestant plaudit) {
        plaudit.api().flush();
        long rows = plaudit.sql("SELECT COUNT(*) FROM plaudit_likes");
        require(
                rows == plaudit.sql("SELECT SUM(like_count) FROM plaudit_resources"),
                "the counts differ from the rows");
        require(rows == plaudit.sql("SELECT COUNT(*) FROM plaudit_events"), "the log differs from the rows");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    private void grow() throws IOException {
        if (!parts.contains("growth")) {
            return;
        }
        try (MySqlServer mysql = mysql();
                RedisServer redis = redis();
                Contestant plaudit = Contestant.plaudit(redis, mysql)) {
            notes.add(String.join("\n", new Growth(plaudit).run()));
        }
    }

    private void report() throws IOException {
        String table = races.stream().flatMap(Race::rows).collect(Collectors.joining("\n", """
                | Workload | Contestant | Requests/s | p99 ms | Server µs | Redis µs | MySQL µs | Most lag ms | Errors |
                |---|---|--:|--:|--:|--:|--:|--:|--:|
                """, "\n\n"));
        String report = (races.isEmpty() ? "" : table) + String.join("\n\n", notes) + "\n";
        Path folder = Files.createDirectories(Path.of("target", "bench"));
        Files.writeString(folder.resolve("report.md"), report);
        Files.writeString(
                folder.resolve("chart.svg"),
                Chart.draw(races.stream().flatMap(Race::bars).toList()));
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
