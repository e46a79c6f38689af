package dev.plaudit.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.Verdict.Violation;
import dev.plaudit.config.RedisSettings;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.NodeProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Clients on two nodes, failures all the while, and then the inquest. docs/chaos.md tells how to run it for longer. */
class ChaosIT {
    private final RedisSettings.Mode mode = RedisSettings.Mode.valueOf(
            System.getProperty("chaos.redis", "sentinel").toUpperCase(Locale.ROOT));
    private final long seed = Long.getLong("chaos.seed", 1);
    private final int failures = Integer.getInteger("chaos.failures", 14);
    private final long operations = Long.getLong("chaos.operations", 2000);
    private final int rate = Integer.getInteger("chaos.rate", 1000);
    private final int batch = Integer.getInteger("chaos.batch", 60);
    private final Path folder = Path.of("target", "chaos", mode.name().toLowerCase(Locale.ROOT) + "-" + seed);
    private final Random seeds = new Random(seed);

    private record Damage(int failures, List<Loss> losses) {}

    @Test
    void nothingIsLostOrDoubledWhileThingsBreak() throws Exception {
        try (Stage stage = new Stage(mode, folder)) {
            List<Client> nodes = stage.nodes.stream().map(NodeProcess::api).toList();
            Workload.prepare(nodes.get(0));
            try (Crowd crowd = new Crowd(stage, () -> new Workload(seeds.nextLong(), batch), rate)) {
                Damage damage = breakThings(stage, crowd);
                List<Operation> history = crowd.finish();
                Verdict verdict = Inquest.hold(nodes, stage.mysql.url(), history, damage.losses);

                report(damage, history, verdict, crowd.slowestMillis());
                assertThat(verdict.violations()).as("%s%n", verdict).isEmpty();
            }
        }
    }

    /** Nodes and stores fail on schedules of their own, so their failures overlap. Both go on until the end. */
    private Damage breakThings(Stage stage, Crowd crowd) throws Exception {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try (PrintWriter file = new PrintWriter(Files.newBufferedWriter(folder.resolve("failures.log")), true)) {
            Consumer<String> diary = line -> file.println(Instant.now() + " " + line);
            Nemesis ofNodes = new Nemesis(stage, seeds.nextLong(), diary);
            Nemesis ofStores = new Nemesis(stage, seeds.nextLong(), diary);
            int onNodes = Math.round(failures / 5f);
            Future<Integer> nodeFailures = thread.submit(
                    () -> ofNodes.run(Failure.ofNodes(), caused -> caused >= onNodes && crowd.hasHad(operations)));
            int storeFailures = ofStores.run(
                    Failure.ofStores(mode), caused -> caused >= failures - onNodes && crowd.hasHad(operations));
            return new Damage(storeFailures + nodeFailures.get(), ofStores.losses());
        } finally {
            thread.shutdownNow();
        }
    }

    private void report(Damage damage, List<Operation> history, Verdict verdict, long slowestMillis)
            throws IOException {
        long answered = history.stream().filter(Operation::isAnswered).count();
        String report = """
                Chaos on %s Redis, seed %d
                  failures                 %,d
                  operations answered      %,d
                  outcome unknown          %,d
                  changes acknowledged     %,d
                  of those, durable        %,d
                  gone with Redis's data   %,d
                  lost                     %,d
                  doubled                  %,d
                  all violations           %s
                  slowest answer           %,d ms
                """.formatted(
                        mode.name().toLowerCase(Locale.ROOT),
                        seed,
                        damage.failures,
                        answered,
                        history.size() - answered,
                        history.stream().filter(Operation::isChange).count(),
                        history.stream()
                                .filter(Operation::isChange)
                                .filter(Operation::durable)
                                .count(),
                        verdict.excused(),
                        verdict.count(Violation.LOST),
                        verdict.count(Violation.DOUBLED),
                        verdict.violations(),
                        slowestMillis);
        Files.writeString(folder.resolve("report.txt"), report + verdict);
        System.out.print(report);
    }
}
