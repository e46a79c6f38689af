package dev.plaudit.internal.like.copy;

import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.cache.EntryScript;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TestService;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An entry and the replay come by different calls, so either may be ahead. These take the steps one at a time. */
class ReplayOrderTest {
    private static final Resource POST = new Resource("post", "1");
    private static final Viewer BOB = new Viewer("bob");

    @AutoClose
    private final TestService service = TestService.start("partitions: 1");

    private final Vertx vertx = Vertx.vertx();
    private final StoreAccess stores = new StoreAccess(vertx, service.settings());
    private final NodeCopy copy = new NodeCopy(service.settings(), new NodeState().metrics());
    private final JournalPoller journals = stores.run(
            () -> succeededFuture(new JournalPoller(vertx.getOrCreateContext(), stores.redis(), copy.follower())));

    @BeforeEach
    void like() {
        service.api().like("post", "1", "ann");
        catchUp();
    }

    @AfterEach
    void stop() {
        vertx.close().await();
    }

    @Test
    void anEntryThatTheReplayHasPassedIsNotCopied() {
        EntryScript.CachedEntry outdated = read();
        service.api().like("post", "1", "bob");
        catchUp();

        assertThat(copy.add(POST, outdated)).isFalse();
        assertThat(copy.find(POST)).isNull();
    }

    @Test
    void jsonThatWasReadBeforeAChangeIsNoLongerGood() {
        copy.add(POST, read());
        CopiedSummary summary = copy.find(POST);
        summary.state(null);
        byte[] json = summary.jsonForStranger(null);
        assertThat(summary.isCurrent(json)).isTrue();

        service.api().like("post", "1", "bob");
        catchUp();
        summary.state(null);

        assertThat(summary.isCurrent(json)).isFalse();
    }

    @Test
    void aSummaryThatWasDroppedIsNotFoundAgain() {
        copy.add(POST, read());
        CopiedSummary summary = copy.find(POST);
        SummaryIndex late = new SummaryIndex(1 << 20);

        copy.restarted(summary.partition());
        late.put(summary);

        assertThat(copy.find(List.of(POST))).containsOnlyNulls();
        assertThat(late.find(List.of(POST))).containsOnlyNulls();
    }

    @Test
    void resourcesWithOneHashAreToldApart() {
        Resource held = new Resource("post", "Aa");
        Resource other = new Resource("post", "BB");
        SummaryIndex index = new SummaryIndex(1 << 20);
        CopiedSummary summary = new CopiedSummary(
                held,
                read().journalEnd(),
                Tally.NONE,
                new TypeCatalog(service.settings().types()).of("post"));
        index.put(summary);

        assertThat(other).hasSameHashCodeAs(held);
        assertThat(index.find(List.of(other, held))).containsExactly(null, summary);
    }

    @Test
    void aChangeFromBeforeTheEntryDoesNotTakeItBack() {
        Tally first = read().tally();
        service.api().like("post", "1", "bob");
        copy.add(POST, read());

        copy.replayed(List.of(new ResourceEdit(POST, 0, Tally.NONE, first, List.of(), List.of())));

        assertThat(copy.find(POST).state(null).tally().count()).isEqualTo(2);
    }

    @Test
    void aLikeThatIsNewerThanTheCopysCountIsNotKept() {
        copy.add(POST, read());
        long version = service.api().like("post", "1", "bob").getLong("version");

        copy.find(POST).learn(BOB, Stance.of("like", new Moment(version)), version);

        assertThat(copy.find(POST).state(BOB)).isNull();
    }

    @Test
    void aLikeThatWasReadBeforeItsUnlikeDoesNotComeBack() {
        long version = service.api().like("post", "1", "bob").getLong("version");
        Stance like = Stance.of("like", new Moment(version));
        copy.add(POST, read());
        CopiedSummary summary = copy.find(POST);
        summary.learn(new Viewer("ann"), like, version);
        service.api().unlike("post", "1", "bob");
        catchUp();

        summary.learn(BOB, like, version);
        summary.learn(List.of(like.by("bob")));

        assertThat(summary.state(BOB).stance()).isEqualTo(Stance.NONE);
    }

    @Test
    void whoeverLikesWhileTheFilterIsReadIsInIt() {
        EntryScript.CachedEntry entry = read();
        copy.add(POST, entry);
        CopiedSummary summary = copy.find(POST);
        summary.claimFilterRead(Duration.ZERO);
        LikerFilter filter = stores.run(() -> new EntryScanner(stores.redis())
                        .likers(POST, entry.header().epoch()))
                .orElseThrow();
        service.api().like("post", "1", "bob");
        catchUp();

        summary.setFilter(filter);

        assertThat(summary.state(BOB)).isNull();
        assertThat(summary.state(new Viewer("stranger")).stance()).isEqualTo(Stance.NONE);
    }

    private EntryScript.CachedEntry read() {
        return stores.run(() -> new EntryScript(stores.redis())
                        .read(List.of(new EntryScript.EntryQuery(POST, List.of())), false))
                .get(0)
                .entry();
    }

    private void catchUp() {
        stores.run(() -> journals.catchUp(0, Duration.ZERO));
    }
}
