package dev.plaudit.testing;

import java.time.Duration;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** The shared servers as containers. Testcontainers removes them when the JVM exits. */
final class Containers {
    private static final int REDIS_PORT = 6379;
    private static final int MYSQL_PORT = 3306;

    private Containers() {}

    static String startRedis() {
        GenericContainer<?> redis = new GenericContainer<>("redis:7.4")
                .withCommand("redis-server", "--save", "")
                .withExposedPorts(REDIS_PORT);
        redis.start();
        return "redis://" + redis.getHost() + ":" + redis.getMappedPort(REDIS_PORT);
    }

    static String startMySql() {
        String password = UUID.randomUUID().toString();
        GenericContainer<?> mysql = new GenericContainer<>("mysql:8.4")
                .withEnv("MYSQL_ROOT_PASSWORD", password)
                .withEnv("MYSQL_DATABASE", "plaudit")
                .withCommand(TestServers.QUICK_MYSQL.toArray(String[]::new))
                .withExposedPorts(MYSQL_PORT)
                // The image first runs a temporary server, on port 0.
                .waitingFor(Wait.forLogMessage(".*ready for connections.*port: 3306 .*", 1))
                .withStartupTimeout(Duration.ofMinutes(3));
        mysql.start();
        return "mysql://root:" + password + "@" + mysql.getHost() + ":" + mysql.getMappedPort(MYSQL_PORT) + "/plaudit";
    }
}
