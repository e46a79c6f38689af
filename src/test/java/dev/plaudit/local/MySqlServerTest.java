package dev.plaudit.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class MySqlServerTest {
    @Test
    void keepsItsAddressAndDataThroughACrash() throws SQLException {
        try (MySqlServer mysql = TestServers.mysql()) {
            String url = mysql.url();
            try (Connection connection = SharedServers.connect(url);
                    Statement sql = connection.createStatement()) {
                sql.execute("CREATE TABLE kept AS SELECT 1 AS n");
                sql.execute("SET GLOBAL max_connections = 400");
            }

            mysql.kill();
            mysql.start();

            try (Connection connection = SharedServers.connect(url);
                    Statement sql = connection.createStatement()) {
                assertThat(sql.executeQuery("SELECT n FROM kept").next()).isTrue();
            }
        }
    }
}
