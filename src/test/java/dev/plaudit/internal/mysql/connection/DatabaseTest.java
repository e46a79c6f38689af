package dev.plaudit.internal.mysql.connection;

import static dev.plaudit.testing.Patiently.awaiting;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    @AutoClose
    private final TestService service = TestService.start("");

    private final StoreAccess stores = new StoreAccess(service.vertx(), service.settings());

    @Test
    void aStatementThatIsGivenUpIsKilledOnTheServerAndItsTransactionUndone() {
        Database database = stores.run(() -> succeededFuture(
                new Database(service.vertx(), service.settings().mysql(), new NodeState(), 1, Duration.ofSeconds(2))));
        String endless =
                "SELECT COUNT(*) FROM digits a, digits b, digits c, digits d, digits e, digits f, digits g, digits h, digits i, digits j, digits k";
        service.sql("CREATE TABLE digits (n INT)");
        service.sql("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");

        assertThatThrownBy(() ->
                        stores.run(() -> database.write(session -> session.run(Sql.of("INSERT INTO digits VALUES (10)"))
                                .compose(inserted -> session.number(Sql.of(endless))))))
                .cause()
                .hasMessage("MySQL is busy");

        awaiting("the server drops it")
                .until(() -> service.number("SELECT COUNT(*) FROM information_schema.processlist"
                                + " WHERE info LIKE '%digits k%' AND id <> CONNECTION_ID()")
                        == 0);
        assertThat(stores.<Long>run(
                        () -> database.read(session -> session.number(Sql.of("SELECT COUNT(*) FROM digits")))))
                .isEqualTo(10L);
    }
}
