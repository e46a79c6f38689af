package dev.plaudit.internal.tools.importer.upload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.client.BatchOp;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ImportBatchTest {
    @Test
    void likesOfOnePopularResourceNeedNotWaitForEachOther() {
        assertThat(batch(like("1", "a", "author")).dependsOn(batch(like("1", "b", "author"))))
                .isFalse();
    }

    @Test
    void anotherResourceNeedNotWait() {
        assertThat(batch(like("2", "a", "other")).dependsOn(batch(like("1", "a", "author"))))
                .isFalse();
    }

    @Test
    void aBatchFollowsOneThatSetsTheSameLikeOrAnotherOwner() {
        ImportBatch earlier = batch(like("0", "z", "someone"), like("1", "a", "author"));

        assertThat(batch(like("1", "a", "author")).dependsOn(earlier)).isTrue();
        assertThat(batch(like("1", "b", "author"), like("1", "c", "other")).dependsOn(earlier))
                .isTrue();
        assertThat(batch(new BatchOp.SetOp("post", "1", Map.of("owner", "another")))
                        .dependsOn(earlier))
                .isTrue();
        assertThat(batch(like("1", "z", "author")).dependsOn(earlier)).isFalse();
    }

    @Test
    void onlyALikeThatNamesAnOwnerWaitsForAChangeOfOwner() {
        ImportBatch earlier = batch(new BatchOp.SetOp("post", "1", Map.of("owner", "another")));

        assertThat(batch(like("1", "a", "author")).dependsOn(earlier)).isTrue();
        assertThat(batch(like("1", "a", null)).dependsOn(earlier)).isFalse();
    }

    @Test
    void aReplayedLikeWaitsForAChangeOfTheLock() {
        ImportBatch later = new ImportBatch();
        later.offer(EncodedOp.of("line 2", like("1", "a", null), true));

        assertThat(later.dependsOn(batch(new BatchOp.SetOp("post", "1", Map.of("locked", false)))))
                .isTrue();
        assertThat(later.dependsOn(batch(like("1", "b", null)))).isFalse();
    }

    @Test
    void largeOpsFillABatchBeforeTheBodyLimit() {
        BatchOp large = new BatchOp.ProfileOp("a", "A", "https://example.com/" + "é".repeat(1_000));

        ImportBatch batch =
                batch(Collections.nCopies(ImportBatch.MAX_OPS, large).toArray(BatchOp[]::new));

        assertThat(batch.ops().stream()
                        .mapToInt(op -> op.json().getBytes(UTF_8).length + 1)
                        .sum())
                .isBetween(1_000_000, 1 << 20);
    }

    private static BatchOp like(String id, String user, String owner) {
        return new BatchOp.LikeOp("post", id, user, null, owner, null, null);
    }

    private static ImportBatch batch(BatchOp... ops) {
        ImportBatch batch = new ImportBatch();
        Stream.of(ops).forEach(op -> batch.offer(EncodedOp.of("line 1", op, false)));
        return batch;
    }

    @Test
    void noLikeOvertakesItsResourcesScope() {
        ImportBatch earlier = batch(new BatchOp.SetOp("post", "1", Map.of("scope", "club")), like("1", "a", null));

        assertThat(batch(like("1", "b", null)).dependsOn(earlier)).isTrue();
        assertThat(batch(like("2", "b", null)).dependsOn(earlier)).isFalse();
    }
}
