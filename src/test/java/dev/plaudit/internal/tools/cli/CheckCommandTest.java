package dev.plaudit.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
    @AutoClose
    private final RedisServer redis = TestServers.redis();

    private final String database = SharedServers.newDatabase();

    @TempDir
    private Path folder;

    @Test
    void newStoresPassWithAdviceAndStayEmpty() throws IOException, SQLException {
        String out = check(redis.url(), database, "").expect(0).out();

        assertThat(out)
                .contains(
                        "the first start will create the tables", "volatile-lru", "appendonly", "Plaudit can run here");
        assertThat(RedisAdmin.send(redis, "DBSIZE").toLong()).isZero();
        try (Connection connection = SharedServers.connect(database);
                Statement statement = connection.createStatement();
                ResultSet tables = statement.executeQuery("SHOW TABLES")) {
            assertThat(tables.next()).isFalse();
        }
    }

    @Test
    void itReportsEveryFaultAndNoSecret() throws IOException {
        String nowhere = "redis://:redis-password@127.0.0.1:" + Ports.free();
        String wrongLogin = database.replaceFirst(":[^:]*@", ":mysql-password@");

        CommandResult result = check(nowhere, wrongLogin, "auth: {jwtKeys: absent.pem, jwtIssuer: i, jwtAudience: a}");

        assertThat(result.expect(1).out())
                .containsPattern("ERROR +Redis: Connection refused.*Check the host")
                .containsPattern("ERROR +MySQL: .*Access denied.*Check the user")
                .containsPattern("ERROR +Keys: auth.jwtKeys cannot be read")
                .doesNotContain("redis-password", "mysql-password");
    }

    @Test
    void itNamesTheCommandsAndThePrivilegesThatAreLacking() throws IOException, SQLException {
        RedisAdmin.send(redis, "ACL", "SETUSER", "default", "-xadd", "-zrem");
        String name = database.substring(database.lastIndexOf('/') + 1);
        try (Connection connection = SharedServers.connect(database);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE USER " + name + " IDENTIFIED BY 'word'");
            statement.execute("GRANT SELECT, INSERT, ALTER ON " + name + ".* TO " + name);
        }

        String out = check(redis.url(), database.replaceFirst("//.*@", "//" + name + ":word@"), "")
                .expect(1)
                .out();

        assertThat(out).contains("may not run XADD, ZREM", "GRANT UPDATE, DELETE, CREATE, DROP ON");
    }

    @Test
    void itHoldsTheSettingsAgainstARunningInstallationAndChangesNothing() throws IOException {
        try (TestService service = TestService.start("", redis.url(), database, "plaudit")) {
            service.api().likeDurably("post", "1", "ann");
            service.sql("CREATE TABLE post (id INT PRIMARY KEY, likes INT)");
            service.sql("INSERT INTO post VALUES (1, 7)");
            String mirror = "types: {post: {mirror: {table: post, countColumn: %s}}}";

            check(redis.url(), database, mirror.formatted("likes")).expect(0);
            assertThat(check(redis.url(), database, mirror.formatted("typo"))
                            .expect(1)
                            .out())
                    .contains("types.post.mirror", "typo");
            assertThat(check(redis.url(), database, "partitions: 4").expect(1).out())
                    .contains("partitions was fixed at 16");
            assertThat(check(redis.url(), SharedServers.newDatabase(), "")
                            .expect(1)
                            .out())
                    .contains("another database");
            service.sql("ALTER TABLE plaudit_profiles ENGINE = MyISAM");
            assertThat(check(redis.url(), database, "").expect(1).out()).contains("not InnoDB", "plaudit_profiles");
            assertThat(service.number("SELECT likes FROM post")).isEqualTo(7);
        }
    }

    @Test
    void badSettingsAreNotAFindingButAnError() throws IOException {
        assertThat(check(redis.url(), database, "partition: 4").expect(2).err()).contains("partition is not a setting");
    }

    private CommandResult check(String redisUrl, String mysqlUrl, String more) throws IOException {
        Path file = Files.writeString(
                folder.resolve("plaudit.yaml"),
                "redis: {url: '%s'}%nmysql: {url: '%s'}%n%s".formatted(redisUrl, mysqlUrl, more));
        return CommandResult.of("check", "--config", file.toString());
    }
}
