package dev.plaudit.internal.like.copy;

import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.redis.cache.SnapshotScript;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.Vertx;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A snapshot and the replay come by different calls, so either may be ahead. These take the steps one at a time. */
class SnapshotOrderTest {
    private static final Resource POST = new Resource("post", "1");

    @AutoClose
    private final TestService service = TestService.start("partitions: 1");

    private final Vertx vertx = Vertx.vertx();
    private final StoreAccess stores = new StoreAccess(vertx, service.settings());
    private final SummaryCopy copy = stores.run(() -> succeededFuture(new SummaryCopy(
            stores.redis(),
            new JournalFollower(vertx.getOrCreateContext(), stores.redis()),
            new TypeCatalog(service.settings().types()),
            1 << 20,
            new NodeState())));

    @AfterEach
    void stop() {
        vertx.close().await();
    }

    @Test
    void aSnapshotThatTheReplayHasPassedIsNotInstalled() {
        service.api().like("post", "1", "ann");
        SnapshotScript.Snapshot outdated = snapshot();
        service.api().like("post", "1", "bob");
        catchUp();

        copy.install(POST, outdated);

        assertThat(copy.find(List.of(POST))[0]).isNull();
    }

    @Test
    void aChangeFromBeforeTheSnapshotDoesNotTakeItBack() {
        service.api().like("post", "1", "ann");
        Tally first = snapshot().tally();
        catchUp();
        service.api().like("post", "1", "bob");
        copy.install(POST, snapshot());

        copy.replayed(List.of(new ResourceEdit(POST, 0, Tally.NONE, first, List.of(), List.of(), List.of())));

        assertThat(copy.find(List.of(POST))[0].tally().count()).isEqualTo(2);
    }

    private SnapshotScript.Snapshot snapshot() {
        return stores.run(() -> new SnapshotScript(stores.redis()).read(List.of(POST)))
                .get(0)
                .orElseThrow();
    }

    private void catchUp() {
        stores.run(() -> copy.catchUp(BitSet.valueOf(new long[] {1}), true));
    }
}
