package dev.plaudit.internal.like.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.redis.cache.SnapshotScript;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;
import java.util.List;
import org.junit.jupiter.api.Test;

class SummaryTableTest {
    private static final Resource POST = new Resource("post", "1");

    private final SummaryTable colliding = new SummaryTable(resource -> 7);

    @Test
    void aResourceWithTheSameHashIsNeverTakenForAnother() {
        CopiedSummary held = summary(POST);
        colliding.put(held);

        assertThat(colliding.get(POST)).isSameAs(held);
        assertThat(colliding.get(new Resource("post", "2"))).isNull();
        assertThat(colliding.get(new Resource("note", "1"))).isNull();
        assertThat(colliding.getAll(List.of(
                        new Resource("post", "10"), POST, new Resource("post", "2"), new Resource("note", "1"))))
                .containsExactly(null, held, null, null);
    }

    @Test
    void theSummaryThatACollisionReplacesIsHandedBack() {
        CopiedSummary first = summary(POST);
        colliding.put(first);

        assertThat(colliding.put(summary(new Resource("post", "2")))).isSameAs(first);
        assertThat(colliding.get(POST)).isNull();
    }

    private static CopiedSummary summary(Resource resource) {
        return new CopiedSummary(
                resource, new SnapshotScript.Snapshot(new Checkpoint(0, 0, 0), Tally.NONE, null), null, 0);
    }
}
