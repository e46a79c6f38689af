package dev.plaudit.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.GaleraCluster;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two nodes of Plaudit that start together, each on its own Galera node. The chaos test adds the failures. */
class GaleraCheck {
    private static List<MySqlServer> galera;
    private static TestService first;
    private static TestService second;

    @BeforeAll
    static void startTogether() throws IOException {
        galera = GaleraCluster.start();
        String redis = SharedServers.redisUrl();
        CompletableFuture<TestService> other = CompletableFuture.supplyAsync(
                () -> TestService.start("", redis, galera.get(2).url(), "galera"), start -> new Thread(start).start());
        first = TestService.start("", redis, galera.get(1).url(), "galera");
        second = other.join();
    }

    @AfterAll
    static void stop() {
        first.close();
        second.close();
        galera.forEach(MySqlServer::close);
    }

    @Test
    void theyMigratedOnce() {
        assertThat(first.sql("SELECT version FROM plaudit_migrations WHERE version > 0"))
                .containsExactly(List.of("1"), List.of("2"));
        assertThat(first.sql("SELECT held_until FROM plaudit_migration_lease")).containsExactly(List.of("0"));
    }

    /** Each like is followed by a large commit, so that the other Galera node has something to lag behind. */
    @Test
    void eachSeesTheOthersWritesAndNeitherReportsAProblem() {
        first.sql("CREATE TABLE ballast (id INT PRIMARY KEY)");
        for (int round = 1; round <= 20; round++) {
            TestService writer = round % 2 == 0 ? first : second;
            TestService reader = round % 2 == 0 ? second : first;
            writer.sql("INSERT INTO ballast SELECT seq + %d0000 FROM seq_0_to_9999".formatted(round));
            String id = "p" + round;
            writer.api()
                    .batch(IntStream.range(0, 200)
                            .mapToObj(n -> Client.op("like", "post", id, "u" + n))
                            .toList());
            writer.api().likeDurably("post", id, "ann");

            assertThat(reader.api().user("ann").getLong("given")).isEqualTo(round);
        }
        assertThat(first.api().verify(true)).isEmpty();
        assertThat(first.metric("plaudit_failures_total") + second.metric("plaudit_failures_total"))
                .isZero();
    }

    @Test
    void aLockThatOnlyReadsStillShutsOutTheOtherNode() {
        first.sql("INSERT INTO plaudit_state VALUES ('contested', 'before')");
        AtomicInteger runs = new AtomicInteger();
        StoreAccess stores = new StoreAccess(first.vertx(), first.settings());

        String seen = stores.run(() -> new Database(
                        first.vertx(), first.settings().mysql(), new NodeState(), "test", 1)
                .write(session -> StateRows.lock(session, "contested", "")
                        .compose(value -> first.vertx()
                                .executeBlocking(() -> runs.incrementAndGet() > 1
                                        ? List.of()
                                        : second.sql(
                                                "UPDATE plaudit_state SET content = 'after' WHERE name = 'contested'"))
                                .map(value))));

        assertThat(seen).isEqualTo("after");
    }
}
