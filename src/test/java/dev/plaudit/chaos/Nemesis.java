package dev.plaudit.chaos;

import static dev.plaudit.testing.RedisAdmin.number;
import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.internal.tools.devserver.Folders;
import dev.plaudit.internal.tools.devserver.LocalServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.RedisCluster;
import dev.plaudit.testing.Signals;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Causes failures one after another, ends each, and notes what Redis may have lost by them. */
final class Nemesis {
    private final Stage stage;
    private final Random random;
    private final Consumer<String> diary;
    private final List<Loss> losses = new ArrayList<>();

    Nemesis(Stage stage, long seed, Consumer<String> diary) {
        this.stage = stage;
        this.random = new Random(seed);
        this.diary = diary;
    }

    List<Loss> losses() {
        return losses;
    }

    /** In shuffled rounds, so that each kind comes once before any comes again. Answers how many it took. */
    int run(List<Failure> kinds, IntPredicate enough) throws IOException, SQLException {
        List<Failure> round = new ArrayList<>(kinds);
        int caused = 0;
        while (!enough.test(caused)) {
            if (caused % round.size() == 0) {
                Collections.shuffle(round, random);
            }
            Failure failure = round.get(caused++ % round.size());
            pause(random.nextInt(200, 700));
            diary.accept(failure + " begins");
            cause(failure);
            diary.accept(failure + " ends");
            stage.awaitHealing();
        }
        return caused;
    }

    private void cause(Failure failure) throws IOException, SQLException {
        switch (failure) {
            case NODE_KILLED -> onNode(node -> restart(node, node::kill));
            case NODE_TERMINATED -> onNode(node -> restart(node, node::terminate));
            // The longest outlast MySQL's patience with a lock's holder, and Hazelcast's with a member.
            case NODE_FROZEN -> onNode(node -> freeze(node.pid(), random.nextInt(1000, 11_000)));
            case MYSQL_KILLED -> crash(stage.mysql);
            case MYSQL_FROZEN -> freeze(stage.mysql.pid(), aWhile());
            case MYSQL_READ_ONLY -> forbidWrites();
            default -> {
                onRedis(failure, stage.redis.primaryOf(anyPartition()));
                stage.redis.settle();
            }
        }
    }

    private void onRedis(Failure failure, RedisServer primary) throws IOException, SQLException {
        switch (failure) {
            case REDIS_FROZEN -> freeze(primary.pid(), aWhile());
            case REDIS_KILLED -> crash(primary);
            case REDIS_EMPTIED -> destroy(primary, 0, () -> send(primary, "FLUSHALL"));
            case REDIS_RESTORED -> restore(primary);
            case REDIS_FAILED_OVER -> failOver(primary);
            case REDIS_FULL -> fill(primary);
            case REDIS_EVICTING -> squeeze(primary);
            case REDIS_SCRIPTS_FLUSHED -> send(primary, "SCRIPT", "FLUSH");
            case REDIS_SLOTS_MOVING -> moveSlots((RedisCluster) stage.redis);
            default -> throw new IllegalArgumentException(failure + " is not Redis's");
        }
    }

    private void onNode(Consumer<NodeProcess> failure) {
        NodeProcess node = stage.nodes.get(random.nextInt(stage.nodes.size()));
        stage.turn(node);
        failure.accept(node);
        stage.turn(node);
    }

    /** A node may give up its start while a store is failing. A supervisor would start it again. */
    private void restart(NodeProcess node, Runnable stop) {
        stop.run();
        node.launch();
        for (int retries = 3; retries > 0 && !node.becomesReady(); retries--) {
            diary.accept("a node gave up its start");
            node.launch();
        }
        node.awaitReady();
    }

    private void crash(LocalServer server) {
        server.kill();
        pause(random.nextInt(500));
        server.start();
    }

    private static void freeze(long pid, int millis) {
        Signals.freeze(pid);
        pause(millis);
        Signals.thaw(pid);
    }

    private void forbidWrites() throws SQLException {
        stage.sql("SET GLOBAL read_only = ON");
        pause(aWhile());
        stage.sql("SET GLOBAL read_only = OFF");
    }

    private void restore(RedisServer primary) throws IOException, SQLException {
        long saved = Operation.now();
        send(primary, "SAVE");
        byte[] snapshot = Files.readAllBytes(primary.folder().resolve("dump.rdb"));
        pause(aLag());
        destroy(primary, saved, primary::kill);
        // Redis takes a snapshot under this name for the start of its append-only file.
        Folders.delete(primary.folder().resolve("appendonlydir"));
        Files.write(primary.folder().resolve("appendonly.aof"), snapshot);
        primary.start();
    }

    private void failOver(RedisServer primary) throws SQLException {
        long copied = Operation.now();
        RedisServer replica = stage.redis.cutOffReplica(primary);
        pause(aLag());
        destroy(primary, copied, primary::kill);
        stage.redis.promote(replica);
        stage.redis.rejoin(primary);
    }

    /** @param copied the time up to which a copy that Redis will go on from has everything */
    private void destroy(RedisServer primary, long copied, Runnable destruction) throws SQLException {
        List<Integer> partitions = IntStream.range(0, Workload.PARTITIONS)
                .filter(partition -> stage.redis.primaryOf(partition).equals(primary))
                .boxed()
                .toList();
        Map<Integer, Long> flushed = stage.checkpoints();
        long began = Operation.now();
        destruction.run();
        long ended = Operation.now();
        partitions.forEach(p -> losses.add(new Loss(p, Math.max(copied, flushed.get(p)), began, ended)));
    }

    private void fill(RedisServer primary) {
        send(primary, "CONFIG", "SET", "maxmemory-policy", "noeviction", "maxmemory", 1);
        pause(aWhile());
        send(primary, "CONFIG", "SET", "maxmemory", 0, "maxmemory-policy", "volatile-lru");
    }

    /** Lowers the limit until some keys go, and holds it there. */
    private void squeeze(RedisServer primary) {
        long evicted = number(primary, "evicted_keys");
        long used = number(primary, "used_memory");
        for (int percent = 98; percent > 0 && number(primary, "evicted_keys") == evicted; percent -= 2) {
            send(primary, "CONFIG", "SET", "maxmemory", used * percent / 100);
        }
        pause(aWhile());
        send(primary, "CONFIG", "SET", "maxmemory", 0);
        diary.accept(number(primary, "evicted_keys") - evicted + " keys were evicted");
    }

    private void moveSlots(RedisCluster cluster) {
        for (int moved = 0; moved < 3; moved++) {
            cluster.move(anyPartition(), () -> pause(random.nextInt(400)));
        }
    }

    private int anyPartition() {
        return random.nextInt(Workload.PARTITIONS);
    }

    /** One in four is longer than the service waits for a silent store. */
    private int aWhile() {
        return random.nextInt(4) == 0 ? random.nextInt(3500, 5500) : random.nextInt(200, 1200);
    }

    /** A copy may be newer than the last flush, or older. */
    private int aLag() {
        return random.nextBoolean() ? 0 : random.nextInt(1000);
    }

    static void pause(long millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (end - System.nanoTime() > 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }
}
