package dev.plaudit.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.chaos.checks.CheckResult;
import dev.plaudit.chaos.checks.CheckResult.Violation;
import dev.plaudit.chaos.checks.FinalCheck;
import dev.plaudit.chaos.checks.WebhookCheck;
import dev.plaudit.chaos.failures.Deployment;
import dev.plaudit.chaos.failures.FailureSchedule;
import dev.plaudit.chaos.failures.InjectedFailure;
import dev.plaudit.chaos.failures.MySqlFailures;
import dev.plaudit.chaos.failures.NodeFailures;
import dev.plaudit.chaos.failures.Pauses;
import dev.plaudit.chaos.failures.RedisDataLosses;
import dev.plaudit.chaos.failures.RedisFailures;
import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.config.RedisSettings;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Clients on two nodes, failures all the while, and then the checks. docs/chaos.md tells how to run it for longer. */
class ChaosIT {
    private final String mode = System.getProperty("chaos.redis", "sentinel");
    /** Three Galera nodes in place of one MySQL. Not as root, whom its state transfer fails for. */
    private final boolean onGalera = Boolean.getBoolean("chaos.galera");
    /** The average milliseconds before each failure of a node. */
    private final int calmOfNodes = Integer.getInteger("chaos.calmOfNodes", 250);

    private final int calmOfStores = Integer.getInteger("chaos.calmOfStores", 250);
    private final long seed = Long.getLong("chaos.seed", 1);
    /** How often each failure happens, at least. */
    private final int rounds = Integer.getInteger("chaos.rounds", 1);
    /** A pattern for the names of the stores' failures. */
    private final String only = System.getProperty("chaos.only", ".*");
    /** Failures go on until so many ops have been answered. The history is kept in memory. */
    private final long operations = Long.getLong("chaos.operations", 2000);
    /** The most ops in a second. */
    private final int rate = Integer.getInteger("chaos.rate", 1000);
    /** The most ops in a batch. */
    private final int batch = Integer.getInteger("chaos.batch", 60);

    private final Path folder = Path.of("target", "chaos", mode + (onGalera ? "-galera-" : "-") + seed);
    private final Random seeds = new Random(seed);

    /** The properties can ask for a far longer run than other tests may take. */
    @Test
    @Timeout(value = 12, unit = TimeUnit.HOURS)
    void nothingIsLostOrDoubledWhileThingsBreak() throws Exception {
        try (WebhookCheck webhook = new WebhookCheck();
                Deployment deployment = new Deployment(
                        RedisSettings.Mode.valueOf(mode.toUpperCase(Locale.ROOT)),
                        onGalera,
                        folder,
                        webhook.variables())) {
            List<Client> nodes =
                    deployment.nodes().stream().map(NodeProcess::api).toList();
            Population.create(nodes.get(0));
            RedisDataLosses destructive = new RedisDataLosses(deployment, newRandom());
            Moderator moderator = new Moderator(nodes, seeds.nextLong(), () -> Pauses.millis(400));
            try (Clients clients =
                    new Clients(deployment, () -> new Workload(seeds.nextLong(), batch), moderator, rate)) {
                int failures = breakThings(deployment, destructive, clients);
                History history = clients.finish(destructive.losses());

                CheckResult result = FinalCheck.run(nodes, deployment.mysql().url(), history);

                webhook.check(nodes.get(0), result);
                report(failures, history, result, clients.slowestMillis());
                assertThat(result.violations()).as("%s%n", result).isEmpty();
                assertThat(deployment.loggedBugs()).isEmpty();
            }
        }
    }

    /** Nodes and stores fail on schedules of their own, so their failures overlap. Answers how many there were. */
    private int breakThings(Deployment deployment, RedisDataLosses destructive, Clients clients) throws Exception {
        List<InjectedFailure> ofNodes = new NodeFailures(deployment, newRandom()).all();
        List<InjectedFailure> ofStores = Stream.of(
                        new MySqlFailures(deployment, newRandom()).all(),
                        new RedisFailures(deployment, newRandom()).all(),
                        destructive.all())
                .flatMap(List::stream)
                .filter(failure -> failure.name().matches(only))
                .toList();
        FailureSchedule nodes = new FailureSchedule(deployment, ofNodes, calmOfNodes, newRandom());
        FailureSchedule stores = new FailureSchedule(deployment, ofStores, calmOfStores, newRandom());
        ExecutorService thread = Executors.newSingleThreadExecutor();
        AtomicBoolean storesAreDone = new AtomicBoolean();
        try {
            Future<Integer> nodeFailures =
                    thread.submit(() -> nodes.run(caused -> caused >= ofNodes.size() && storesAreDone.get()));
            // The nodes' schedule ends early only if it has thrown.
            int storeFailures = stores.run(caused ->
                    nodeFailures.isDone() || (caused >= rounds * ofStores.size() && clients.haveHad(operations)));
            storesAreDone.set(true);
            return storeFailures + nodeFailures.get();
        } finally {
            storesAreDone.set(true);
            thread.shutdownNow();
        }
    }

    private Random newRandom() {
        return new Random(seeds.nextLong());
    }

    private void report(int failures, History all, CheckResult result, long slowestMillis) throws IOException {
        List<Operation> history = all.operations();
        long answered = history.stream().filter(Operation::isAnswered).count();
        String report = """
                Chaos on %s Redis, seed %d
                failures                 %,d
                operations answered      %,d
                outcome unknown          %,d
                admin calls              %,d
                writes that they refused %,d
                changes acknowledged     %,d
                of those, durable        %,d
                gone with Redis's data   %,d
                lost                     %,d
                doubled                  %,d
                all violations           %s
                slowest answer           %,d ms
                """.formatted(
                        mode,
                        seed,
                        failures,
                        answered,
                        history.size() - answered,
                        all.moderations().size(),
                        all.refusals().size(),
                        history.stream().filter(Operation::isChange).count(),
                        history.stream()
                                .filter(Operation::isChange)
                                .filter(Operation::durable)
                                .count(),
                        result.excused(),
                        result.count(Violation.LOST),
                        result.count(Violation.DOUBLED),
                        result.violations(),
                        slowestMillis);
        Files.writeString(folder.resolve("report.txt"), report + result);
        System.out.print(report);
    }
}
