package dev.plaudit.testing;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.CommitScript;
import dev.plaudit.internal.redis.codec.Commit;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.rules.Author;
import dev.plaudit.internal.rules.Draft;
import dev.plaudit.internal.rules.Situation;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Commits an op as another node would, from whatever state it is told to have read. */
public final class DirectWrites {
    private DirectWrites() {}

    /** @param asOf the version at which the user had that like, on a resource with no attributes */
    public static CommitScript.CommitStatus commit(
            StoreAccess node, Settings settings, Write.OfUser op, Stance like, long asOf) {
        Resource resource = op.resource();
        Marker marker =
                node.run(() -> new Journal(node.redis()).marker(node.redis().partition(resource)));
        Draft draft = new Draft(
                List.of(op),
                new Situation(
                        new TypeCatalog(settings.types()).of(resource.type()),
                        Tally.NONE.changed(asOf, Map.of(), Choices.of(like)),
                        user -> UserState.of(like, 0, asOf),
                        user -> BlockState.NONE,
                        new Author(WriteOrigin.BACKEND, Requester.BACKEND, true),
                        Moment.now()));
        Commit commit = new Commit(resource, draft, marker.revision(), Deadline.after(Duration.ofSeconds(30)));
        return node.run(() ->
                        new CommitScript(node.redis(), settings.cache(), new Unobserved()).commit(List.of(commit)))
                .get(0)
                .status();
    }

    private static final class Unobserved implements CommitScript.WriteObserver {
        @Override
        public long backlogRoom(List<Integer> partitions) {
            return 1000;
        }

        @Override
        public void backlog(int partition, long changes) {}

        @Override
        public void edited(ResourceEdit edit) {}
    }
}
