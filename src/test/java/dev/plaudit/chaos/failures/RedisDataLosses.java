package dev.plaudit.chaos.failures;

import static dev.plaudit.testing.RedisAdmin.send;

import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.chaos.history.RedisLoss;
import dev.plaudit.internal.tools.devserver.Folders;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.RedisGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The failures that destroy data in Redis. Each notes which changes may have gone with it. */
public final class RedisDataLosses {
    private final Deployment deployment;
    private final RedisGroup redis;
    private final Random random;
    private final List<RedisLoss> losses = new ArrayList<>();

    public RedisDataLosses(Deployment deployment, Random random) {
        this.deployment = deployment;
        this.redis = deployment.redis();
        this.random = random;
    }

    public List<InjectedFailure> all() {
        List<InjectedFailure> all = new ArrayList<>(List.of(
                new InjectedFailure("Redis emptied", this::empty),
                new InjectedFailure("Redis restored", this::restore),
                new InjectedFailure("a journal deleted", this::deleteJournal)));
        if (redis.servers().size() > 1) {
            all.add(new InjectedFailure("Redis failed over", this::failOver));
        }
        return all;
    }

    public List<RedisLoss> losses() {
        return losses;
    }

    private void empty() throws SQLException {
        RedisServer primary = anyPrimary();
        destroy(partitionsOf(primary), 0, () -> send(primary, "FLUSHALL"));
    }

    private void restore() throws IOException, SQLException {
        RedisServer primary = anyPrimary();
        long saved = Operation.now();
        send(primary, "SAVE");
        byte[] snapshot = Files.readAllBytes(primary.folder().resolve("dump.rdb"));
        letTheCopyAge();
        destroy(partitionsOf(primary), saved, primary::kill);
        // Redis takes a snapshot under this name for the start of its append-only file.
        Folders.delete(primary.folder().resolve("appendonlydir"));
        Files.write(primary.folder().resolve("appendonly.aof"), snapshot);
        primary.start();
        redis.settle();
    }

    /** What is added after the gap goes too, until a flush finds it. */
    private void deleteJournal() throws SQLException {
        int partition = Population.RESOURCES.get(random.nextInt(Population.HOT)).partition(Population.PARTITIONS);
        destroy(List.of(partition), 0, () -> {
            send(redis.primaryOf(partition), "DEL", deployment.journalKey(partition));
            deployment.awaitHealing();
        });
    }

    private void failOver() throws SQLException {
        RedisServer primary = anyPrimary();
        long copied = Operation.now();
        RedisServer replica = redis.cutOffReplica(primary);
        letTheCopyAge();
        destroy(partitionsOf(primary), copied, primary::kill);
        redis.promote(replica);
        redis.rejoin(primary);
        redis.settle();
    }

    /** @param copied the time up to which a copy that Redis will go on from has everything */
    private void destroy(List<Integer> partitions, long copied, Runnable destruction) throws SQLException {
        Map<Integer, Long> flushed = deployment.checkpoints();
        long began = Operation.now();
        destruction.run();
        long ended = Operation.now();
        partitions.forEach(p ->
                losses.add(new RedisLoss(p, Math.max(copied, flushed.getOrDefault(p, 0L)), began, ended)));
    }

    private List<Integer> partitionsOf(RedisServer primary) {
        return IntStream.range(0, Population.PARTITIONS)
                .filter(partition -> redis.primaryOf(partition).equals(primary))
                .boxed()
                .toList();
    }

    private RedisServer anyPrimary() {
        return redis.primaryOf(random.nextInt(Population.PARTITIONS));
    }

    /** A copy may be newer than the last flush, or older. */
    private void letTheCopyAge() {
        Pauses.millis(random.nextBoolean() ? 0 : random.nextInt(1000));
    }
}
