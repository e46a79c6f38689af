package dev.plaudit.internal.redis.installation;

import static java.util.Objects.requireNonNull;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.redis.upgrade.OldJournal;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A hash that names the database which the keys belong to, and holds the running nodes' heartbeats and types. */
public final class InstallationKey {
    /** It outlasts a node's pause of some seconds. It is what a start after a crash may have to wait. */
    private static final Duration HEARTBEAT_LIFE = Duration.ofSeconds(4);

    private static final String NODE_FIELD = "node:";

    private static final Script READ = Script.of(Script.Access.READS, "installation/read_installation");
    private static final Script WRITE = Script.of(Script.Access.DRAINS, "installation/write_installation");
    private static final Script FORMAT_1_IDLE = Script.of(Script.Access.READS, "installation/format1_idle_time");

    /**
     * @param database empty if none has claimed the keys
     * @param challenge what a running node last read in its MySQL
     * @param heartbeat differs with each beat; empty if no node is running
     */
    public record Claim(String database, String challenge, String heartbeat) {}

    /**
     * @param database the one that has the keys
     * @param types what each running node gave with its last beat
     */
    public record Beat(String database, List<String> types) {}

    private final String nodeField = NODE_FIELD + UUID.randomUUID();
    private final RedisStore redis;
    private final String prefix;
    private final String database;

    public InstallationKey(RedisStore redis, Settings settings) {
        this.redis = redis;
        this.prefix = settings.redis().prefix();
        this.database =
                settings.mysql().server().database() + "." + settings.mysql().tablePrefix() + "*";
    }

    /** This node's database and table prefix. The server is left out, since it changes in a failover. */
    public String database() {
        return database;
    }

    public String name() {
        return prefix + ":{0}:installation";
    }

    public Future<Claim> read() {
        return redis.run(0, new ScriptCall(READ).key(name()).arg(HEARTBEAT_LIFE.toMillis()))
                .map(reply -> new Claim(
                        reply.get(0).toString(),
                        reply.get(1).toString(),
                        reply.get(2).toString()));
    }

    /** Claims the keys unless another database has, and answers with the one that has them. */
    public Future<String> claim() {
        return write("claim").map(InstallationKey::owner);
    }

    /** As {@link #claim}, and tells other nodes that this one runs, what it has read in MySQL, and which types it has. */
    public Future<Beat> beat(String challenge, String types) {
        return write("beat", challenge, types).compose(fields -> {
            List<String> running = new ArrayList<>();
            List<String> lapsed = new ArrayList<>();
            fields.forEach((field, value) -> {
                if (field.startsWith(NODE_FIELD)) {
                    String[] timeAndTypes = value.split(" ", 2);
                    long age =
                            Long.parseLong(requireNonNull(fields.get("heartbeat"))) - Long.parseLong(timeAndTypes[0]);
                    if (Math.abs(age) <= HEARTBEAT_LIFE.toMillis()) {
                        running.add(timeAndTypes[1]);
                    } else {
                        lapsed.add(field);
                    }
                }
            });
            return Futures.each(lapsed, field -> redis.send(0, Command.HDEL, name(), field))
                    .map(new Beat(owner(fields), running));
        });
    }

    /** Withdraws the last heartbeat, so that the next start need not wait for it to lapse. */
    public Future<?> stop() {
        return write("stop");
    }

    /** Seconds since a format-1 marker was last read; negative if there is none or Redis does not say. */
    public Future<Long> format1IdleSeconds() {
        return redis.run(0, new ScriptCall(FORMAT_1_IDLE).key(redis.keys().named(0, "marker")))
                .map(Response::toLong);
    }

    /** The applied mark in a partition's marker of an earlier format; 0 if there is none. */
    public Future<Long> oldAppliedMark(int partition) {
        return Futures.each(List.of(1, 2), format -> new OldJournal(redis, format).marker(partition))
                .map(markers ->
                        Math.max(markers.get(0).applied(), markers.get(1).applied()));
    }

    private Future<Map<String, String>> write(String action, String... more) {
        ScriptCall call =
                new ScriptCall(WRITE).key(name()).arg(action).arg(database).arg(nodeField);
        List.of(more).forEach(call::arg);
        return redis.run(0, call).map(reply -> {
            Map<String, String> fields = new HashMap<>();
            for (int i = 0; i < reply.size(); i += 2) {
                fields.put(reply.get(i).toString(), reply.get(i + 1).toString());
            }
            return fields;
        });
    }

    private static String owner(Map<String, String> fields) {
        return requireNonNull(fields.get("database"));
    }
}
