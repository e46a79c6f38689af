package dev.plaudit.testing;

import dev.plaudit.config.Server;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One Redis and one MySQL for the whole test JVM, each started on first use. Tests keep apart by a key prefix and a database of their own. With {@code -Dcontainers}, both run in Docker. A test that disturbs a server takes one from {@link TestServers}.
 */
public final class SharedServers {
    private static final boolean IN_CONTAINERS = Boolean.getBoolean("containers");

    private static @Nullable String redisUrl;
    private static @Nullable String mysqlUrl;
    private static int databases;

    private SharedServers() {}

    public static synchronized String redisUrl() {
        if (redisUrl == null) {
            redisUrl = IN_CONTAINERS
                    ? Containers.startRedis()
                    : TestServers.redis().url();
        }
        return redisUrl;
    }

    /** The URL of a new, empty database. Its user may also create databases and users, and set globals. */
    public static synchronized String newDatabase() {
        if (mysqlUrl == null) {
            mysqlUrl = IN_CONTAINERS
                    ? Containers.startMySql()
                    : TestServers.mysql().url();
        }
        String name = "test_" + ++databases;
        try (Connection connection = connect(mysqlUrl);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException failure) {
            throw new IllegalStateException("cannot create a database", failure);
        }
        return mysqlUrl.substring(0, mysqlUrl.lastIndexOf('/') + 1) + name;
    }

    /** A plain JDBC connection to any {@code mysql://} URL, for looking behind the service's back. */
    public static Connection connect(String url) throws SQLException {
        Server server = Server.parse("url", url, List.of("mysql"), 3306);
        return DriverManager.getConnection(
                "jdbc:mariadb://" + server.address() + "/" + server.database() + "?allowPublicKeyRetrieval=true",
                server.user(),
                server.password().reveal());
    }
}
