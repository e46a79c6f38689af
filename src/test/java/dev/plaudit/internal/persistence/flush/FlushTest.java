package dev.plaudit.internal.persistence.flush;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.JournalReader;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Exactly once, wherever another node's flush stops. The service itself flushes only when someone waits for it. */
@ExtendWith(VertxExtension.class)
class FlushTest {
    private static final String SETTINGS = "{partitions: 1, flush: {interval: 1h}}";

    @AutoClose
    private final TestService service = TestService.start(SETTINGS);

    private final Client api = service.api();
    private StoreAccess other;
    private Journal journal;

    @BeforeEach
    void likeTwice(Vertx vertx) {
        other = new StoreAccess(vertx, service.settings());
        journal = new Journal(other.redis());
        api.batch(Stream.of("a", "b")
                .map(user -> Client.op("like", "post", "1", user, "owner", "w"))
                .toList());
    }

    @Test
    void aCrashBetweenTheCommitAndTheAppliedMarkDoublesNothing() {
        other.run(() -> other.database().write(this::write));
        assertThat(service.keys("v3:journal")).hasSize(1);

        assertStoredOnce(2);
        await().until(() -> service.keys("v3:journal").isEmpty());
    }

    @Test
    void aCrashBeforeTheCommitLosesNothing() {
        assertThatThrownBy(() -> other.run(() ->
                        other.database().write(session -> write(session).compose(plan -> failedFuture("dies")))))
                .hasRootCauseMessage("dies");

        assertStoredOnce(2);
    }

    @Test
    void aLateAppliedMarkKeepsWhatArrivedSince() {
        FlushBatch early = other.run(() -> other.database().write(this::write));
        api.likeDurably("post", "1", "c");
        api.like("post", "1", "d");
        other.run(() -> journal.markApplied(early.reached()));

        assertStoredOnce(4);
    }

    @Test
    void aLateFenceLeavesARecoveredPartitionOpen() {
        FlushBatch early = other.run(() -> other.database().write(this::plan));
        api.flush();
        service.emptyRedis();
        api.likeDurably("post", "1", "c");
        long epoch = other.run(() -> journal.marker(0)).epoch();

        Marker after = other.run(() ->
                journal.fenceUnlessRecovered(early.stored(), early.marker()).compose(late -> journal.marker(0)));

        assertThat(after.isOpen()).isTrue();
        assertThat(after.epoch()).isEqualTo(epoch);
    }

    @Test
    void aNodeThatFreezesWithTheLockIsRelievedAndCannotCommitLater() {
        Promise<Void> thaw = Promise.promise();
        Promise<Void> frozen = Promise.promise();
        Future<Void> commit = other.run(() -> succeededFuture(other.database()
                .write(session ->
                        write(session).onSuccess(plan -> frozen.complete()).compose(plan -> thaw.future()))));
        frozen.future().await();

        api.like("post", "1", "c");
        assertStoredOnce(3);
        assertThatThrownBy(() -> other.run(() -> {
                    thaw.complete();
                    return commit;
                }))
                .hasCauseInstanceOf(Problem.class);
        assertStoredOnce(3);
    }

    @Test
    void aNodeThatBeginsWhileAnotherFlushesWritesNothingAgain(Vertx vertx) {
        Promise<Void> planned = Promise.promise();
        Future<?> first = other.run(() -> succeededFuture(other.database()
                .write(session -> plan(session)
                        .onSuccess(plan -> planned.complete())
                        .compose(
                                plan -> vertx.timer(300).compose(later -> FlushBatch.write(session, List.of(plan)))))));
        planned.future().await();

        other.run(() -> Future.all(first, other.database().write(this::write)));

        assertStoredOnce(2);
    }

    @Test
    void anEntryMayExpireOnlyOnceMySqlHasItsChanges() {
        UpkeepScripts upkeep =
                new UpkeepScripts(other.redis(), service.settings().cache());
        Supplier<Long> lifeAfterASweep = () -> {
            other.run(() -> upkeep.release(0, List.of(new Resource("post", "1")), true));
            return service.redis("PTTL", service.keys("v3:e:post:1").get(0)).toLong();
        };
        assertThat(lifeAfterASweep.get()).isEqualTo(-1);

        api.flush();
        assertThat(lifeAfterASweep.get()).isPositive();
    }

    @Test
    void aJournalThatHasLostAnEntryIsNotFlushedPastTheGap() {
        api.flush();
        try (MySqlLock held = service.holdFlush()) {
            api.like("post", "1", "lost");
            api.like("post", "1", "after-the-gap");
            service.redis("XTRIM", service.keys("v3:journal").get(0), "MAXLEN", 1);
        }

        assertStoredOnce(2);
        assertThat(api.likers("post", "1")).containsExactly("a", "b");
    }

    @Test
    void aDurableWriteFailsIfRedisLosesItWhileItWaits() {
        CompletableFuture<Client.Reply> durable;
        try (MySqlLock held = service.holdFlush()) {
            durable = CompletableFuture.supplyAsync(
                    () -> api.call("PUT", Client.likePath("post", "1", "c") + "?durable=true"));
            await().pollInterval(Duration.ofMillis(10)).until(() -> api.count("post", "1") == 3);
            service.redis("DEL", service.keys("*").toArray());
        }

        assertThat(durable.join().status()).isEqualTo(503);
    }

    @Test
    void anAnswerSaysSoWhenTheFlushIsTooSlowForItToBeFresh() {
        try (MySqlLock held = service.holdFlush()) {
            assertThat(api.call("GET", "/v1/users/w").ok().getMap())
                    .containsEntry("fresh", false)
                    .containsEntry("received", 0);
        }
        assertStoredOnce(2);
    }

    @Test
    void aBatchLargerThanTheBacklogLimitWaitsForTheFlush() {
        service.restart("{partitions: 1, flush: {interval: 1h, maxBacklog: 200}}");
        api.batch(Crowd.likes("post", "1", Crowd.users("u", 500)));

        assertStoredOnce(502);
    }

    @Test
    void stoppingFlushes() {
        service.close();

        assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isEqualTo(2);
    }

    @Test
    void thePartitionsAreFixedAtTheFirstStart() {
        assertThatThrownBy(() -> service.another("partitions: 2"))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("partitions was fixed at 1");
    }

    @Test
    void aNewDatabaseIsRefusedTheKeysOfAnother() {
        Map<String, String> mixed = new HashMap<>(service.environment());
        mixed.put("PLAUDIT_MYSQL_URL", SharedServers.newDatabase());

        assertThatThrownBy(() -> Node.start(Settings.parse(SETTINGS, mixed))).hasMessageContaining("another database");
        assertStoredOnce(2);
    }

    private Future<FlushBatch> plan(SqlSession session) {
        return CheckpointRows.lock(session, List.of(0))
                .compose(locked -> FlushBatch.read(
                        journal,
                        new JournalReader(
                                other.redis(),
                                new TypeCatalog(service.settings().types())),
                        locked.get(0),
                        1000));
    }

    private Future<FlushBatch> write(SqlSession session) {
        return plan(session)
                .compose(plan -> FlushBatch.write(session, List.of(plan)).map(plan));
    }

    private void assertStoredOnce(long likes) {
        api.flush();
        assertThat(Stream.of(
                                "SELECT COUNT(*) FROM plaudit_likes",
                                "SELECT like_count FROM plaudit_resources",
                                "SELECT SUM(likes) FROM plaudit_owner_sums",
                                "SELECT COUNT(*) FROM plaudit_events WHERE op = 'like'")
                        .map(service::number))
                .containsOnly(likes);
    }
}
