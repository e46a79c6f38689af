package dev.plaudit.internal.mysql.connection;

import static dev.plaudit.testing.Patiently.awaiting;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.Promise;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    @AutoClose
    private final TestService service = TestService.start("");

    private final StoreAccess stores = new StoreAccess(service.vertx(), service.settings());

    @Test
    void aTransactionThatLosesADeadlockRunsAgainAndCountsOnce() {
        service.sql("CREATE TABLE counters (id INT PRIMARY KEY, n INT)");
        service.sql("INSERT INTO counters VALUES (0, 0), (1, 0)");
        NodeState node = new NodeState();

        stores.run(() -> {
            Database database = new Database(service.vertx(), service.settings().mysql(), node, "test", 2);
            List<Promise<Void>> hasFirstRow = List.of(Promise.promise(), Promise.promise());
            return Futures.each(
                    List.of(0, 1),
                    own -> database.write(session -> session.run(increment(own))
                            .onSuccess(locked -> hasFirstRow.get(own).tryComplete())
                            .compose(locked -> hasFirstRow.get(1 - own).future())
                            .compose(both -> session.run(increment(1 - own)))));
        });

        assertThat(service.sql("SELECT n FROM counters")).containsExactly(List.of("2"), List.of("2"));
        assertThat(node.metrics().scrape()).doesNotContain("plaudit_mysql_conflicts_total 0.0");
    }

    @Test
    void aTransactionThatSnapshotIsolationRefusesRunsAgain() {
        assumeFalse(
                service.sql("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'").isEmpty());
        service.sql("CREATE TABLE counters (id INT PRIMARY KEY, n INT)");
        service.sql("INSERT INTO counters VALUES (0, 0)");
        Database database = stores.database();
        AtomicInteger runs = new AtomicInteger();

        stores.run(() -> database.writeOnSnapshot(session -> session.command(
                        "SET SESSION innodb_snapshot_isolation = ON; SELECT n FROM counters")
                .compose(read -> runs.incrementAndGet() > 1
                        ? succeededFuture()
                        : database.write(other -> other.run(increment(0))))
                .compose(overtaken -> session.run(increment(0)))));

        assertThat(runs).hasValue(2);
        assertThat(service.number("SELECT n FROM counters")).isEqualTo(2);
    }

    @Test
    void aSnapshotThatIsLeftOpenGivesUpItsTables() throws SQLException {
        service.sql("CREATE TABLE counters (id INT PRIMARY KEY, n INT)");
        Database database = stores.database();
        stores.run(() -> {
            Promise<Long> hasRead = Promise.promise();
            database.snapshot(session -> session.number(Sql.of("SELECT COUNT(*) FROM counters"))
                    .onComplete(hasRead)
                    .compose(read -> Promise.promise().future()));
            return hasRead.future();
        });

        // The node itself hangs up after 30 s, which a frozen one would not.
        try (Connection other = service.connect();
                Statement statement = other.createStatement()) {
            statement.execute("SET lock_wait_timeout = 25");
            statement.execute("ALTER TABLE counters ADD m INT");
        }
        assertThat(service.sql("SHOW COLUMNS FROM counters")).hasSize(3);
    }

    private static Sql increment(int id) {
        return Sql.of("UPDATE counters SET n = n + 1 WHERE id = ?", id);
    }

    @Test
    void aStatementThatIsGivenUpIsKilledOnTheServerAndItsTransactionUndone() {
        Database database = stores.run(() -> succeededFuture(new Database(
                service.vertx(), service.settings().mysql(), new NodeState(), "test", 1, Duration.ofSeconds(2))));
        String endless =
                "SELECT SUM(a.n * k.n), '👍' FROM digits a, digits b, digits c, digits d, digits e, digits f, digits g, digits h, digits i, digits j, digits k";
        service.sql("CREATE TABLE digits (n INT)");
        service.sql("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");

        assertThatThrownBy(() ->
                        stores.run(() -> database.write(session -> session.run(Sql.of("INSERT INTO digits VALUES (10)"))
                                .compose(inserted -> session.number(Sql.of(endless))))))
                .cause()
                .hasMessage("MySQL is busy");

        awaiting("the server drops it")
                .until(() -> !service.sql("SHOW FULL PROCESSLIST").toString().contains("digits k"));
        assertThat(stores.<Long>run(
                        () -> database.read(session -> session.number(Sql.of("SELECT COUNT(*) FROM digits")))))
                .isEqualTo(10L);
    }
}
