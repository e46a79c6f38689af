package dev.plaudit.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class ImportBatchTest {
    private static final Resource POST = new Resource("post", "1");

    @Test
    void likesOfOnePopularResourceNeedNotWaitForEachOther() {
        assertThat(batch(like("a", "author")).dependsOn(batch(like("b", "author"))))
                .isFalse();
    }

    @Test
    void aBatchFollowsOneThatSetsTheSameLikeOrAnotherOwner() {
        ImportBatch earlier = batch(like("a", "author"));

        assertThat(batch(like("a", "author")).dependsOn(earlier)).isTrue();
        assertThat(batch(new Write.Unlike(POST, "a")).dependsOn(earlier)).isTrue();
        assertThat(batch(like("b", "other"), like("c", "author")).dependsOn(earlier))
                .isTrue();
        assertThat(batch(new Write.SetOwner(POST, null)).dependsOn(earlier)).isTrue();
    }

    @Test
    void largeOpsFillABatchBeforeTheBodyLimit() {
        Write large = new Write.SetProfile("a", new Profile("A", "https://example.com/" + "é".repeat(1_000)));
        ImportBatch batch =
                batch(Collections.nCopies(ImportBatch.MAX_OPS, large).toArray(Write[]::new));

        assertThat(batch.entries().stream()
                        .mapToInt(entry -> entry.json().getBytes(UTF_8).length + 1)
                        .sum())
                .isBetween(1_000_000, 1 << 20);
    }

    private static Write like(String user, String owner) {
        return new Write.Like(POST, user, null, owner, null);
    }

    private static ImportBatch batch(Write... ops) {
        ImportBatch batch = new ImportBatch();
        for (Write op : ops) {
            batch.offer("line 1", op);
        }
        return batch;
    }
}
