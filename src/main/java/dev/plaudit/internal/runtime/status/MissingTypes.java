package dev.plaudit.internal.runtime.status;

import dev.plaudit.model.Problem;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The types that this node lacks and another running node declares, as during a rollout. Safe for any thread. */
public final class MissingTypes {
    private volatile Set<String> types = Set.of();

    public void set(Set<String> missing) {
        types = Set.copyOf(missing);
    }

    /** Without its settings, this node would store the wrong reaction. Null for any other type. */
    public @Nullable Problem refusalToWrite(String type) {
        return types.contains(type)
                ? Problem.unavailable("another node declares this type, and this node's settings lack it")
                : null;
    }
}
