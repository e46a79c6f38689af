package dev.plaudit.internal.tools.devserver;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The Redis and the MySQL of {@code plaudit dev}, with their data in one folder. */
public final class DevServers implements AutoCloseable {
    private static final String[] REDIS_OPTIONS = {
        "--appendonly", "yes",
        // Plain commands, which every version of Redis and Valkey reads. Their snapshot formats differ.
        "--aof-use-rdb-preamble", "no",
        "--maxmemory", "1gb",
        "--maxmemory-policy", "volatile-lru"
    };
    private static final String[] MYSQL_OPTIONS = {
        "--innodb-buffer-pool-size=256M", "--skip-log-bin", "--performance-schema=OFF"
    };

    private final boolean isTemporary;
    private final DataFolder folder;
    private final RedisServer redis;
    private final MySqlServer mysql;

    private DevServers(Path data, boolean isTemporary) {
        this.isTemporary = isTemporary;
        folder = DataFolder.claim(data);
        redis = new RedisServer(folder.path().resolve("redis"), REDIS_OPTIONS);
        mysql = new MySqlServer(folder.path().resolve("mysql"), MYSQL_OPTIONS);
    }

    /** Claims the folder and chooses the ports. Nothing runs yet. */
    public static DevServers in(Path data) {
        return new DevServers(data, false);
    }

    /** The same in a new folder, which {@link #close} deletes. */
    public static DevServers temporary() {
        return new DevServers(TemporaryFolders.create(), true);
    }

    /** The given environment, with the settings that point Plaudit at these servers. */
    public Map<String, String> overriding(Map<String, String> environment) {
        Map<String, String> result = new HashMap<>(environment);
        result.put("PLAUDIT_REDIS_URL", redis.url());
        result.put("PLAUDIT_REDIS_MODE", "standalone");
        result.put("PLAUDIT_MYSQL_URL", mysql.url());
        return result;
    }

    /** May wait for an answer on the terminal, and then for a download. */
    public void installWhatIsMissing() {
        redis.program();
        mysql.program();
    }

    /** Ctrl-C does not reach them, since the service still needs both for its last flush. */
    public void start() {
        redis.startDetached();
        mysql.startDetached();
    }

    public Path folder() {
        return folder.path();
    }

    public RedisServer redis() {
        return redis;
    }

    public MySqlServer mysql() {
        return mysql;
    }

    @Override
    public void close() {
        if (isTemporary) {
            redis.kill();
            mysql.kill();
            TemporaryFolders.delete(folder.path());
        } else {
            redis.stop();
            mysql.stop();
        }
        folder.close();
    }
}
