package dev.plaudit.internal.persistence;

import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.internal.runtime.ClasspathResources;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.SharedServers;
import io.vertx.core.buffer.Buffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;

/** Every row and key that a node of an earlier format left behind. */
final class StoredSample {
    private StoredSample() {}

    static void restore(int format, RedisServer redis, String mysqlUrl) throws SQLException {
        execute(mysqlUrl, lines("format-" + format + "-rows.sql"));
        send(redis, "FLUSHALL");
        for (String line : lines("format-" + format + "-keys.txt")) {
            String[] key = line.split(" ", -1);
            send(
                    redis,
                    "RESTORE",
                    "plaudit:" + key[0],
                    key[1],
                    Buffer.buffer(HexFormat.of().parseHex(key[2])));
        }
    }

    static void execute(String mysqlUrl, List<String> statements) throws SQLException {
        try (Connection connection = SharedServers.connect(mysqlUrl);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static List<String> lines(String name) {
        return ClasspathResources.text(StoredSample.class, name).lines().toList();
    }
}
