package dev.plaudit.internal.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.Vertx;
import org.junit.jupiter.api.Test;

class InstallationRowsTest {
    @Test
    void versionsCanBeReadAfterAMigrationHasOnlyRenamedTheirTable() {
        Vertx vertx = Vertx.vertx();
        try (TestService service = TestService.start("partitions: 2")) {
            StoreAccess stores = new StoreAccess(vertx, service.settings());
            service.sql("ALTER TABLE plaudit_partitions CHANGE format not_added_yet SMALLINT NOT NULL");

            assertThat(stores.run(() -> stores.database().probe(InstallationRows::versions)))
                    .containsOnlyKeys(0, 1);

            service.sql("ALTER TABLE plaudit_partitions CHANGE not_added_yet format SMALLINT NOT NULL");
        } finally {
            vertx.close().await();
        }
    }
}
