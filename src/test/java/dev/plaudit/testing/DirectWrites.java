package dev.plaudit.testing;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.WriteScript;
import dev.plaudit.internal.redis.codec.WriteOutcome;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs the write script as another node would, with whatever it is told that MySQL said. */
public final class DirectWrites {
    private DirectWrites() {}

    public static WriteScript.ChainOutcome apply(
            StoreAccess node,
            Settings settings,
            Write.OnResource op,
            Map<String, StoredLike> stored,
            Deadline deadline) {
        Journal.Survey survey = node.run(() -> new Journal(node.redis()).survey(settings.allPartitions()));
        WriteScript script = new WriteScript(node.redis(), settings, new NoBlocks(survey), new Unobserved());
        WriteScript.OpChain chain =
                new WriteScript.OpChain(op.resource(), List.of(op), WriteOrigin.BACKEND, stored, deadline);
        return node.run(() -> script.apply(List.of(chain))).get(0);
    }

    public static WriteOutcome apply(
            StoreAccess node, Settings settings, Write.OnResource op, Map<String, StoredLike> stored) {
        return apply(node, settings, op, stored, Deadline.after(Duration.ofSeconds(30)))
                .results()
                .get(0)
                .outcome();
    }

    private record NoBlocks(Journal.Survey survey) implements WriteScript.KnownBlocks {
        @Override
        public long version(int partition) {
            return survey.marker(partition).blocks();
        }

        @Override
        public BlockState of(String user) {
            return BlockState.NONE;
        }
    }

    private static final class Unobserved implements WriteScript.WriteObserver {
        @Override
        public long room(List<Integer> partitions) {
            return 1000;
        }

        @Override
        public void backlog(int partition, long changes) {}

        @Override
        public void edited(ResourceEdit edit) {}
    }
}
