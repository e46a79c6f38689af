package dev.plaudit.internal.value.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which changes of the log are wanted. A null matches any. */
public record LogFilter(
        @Nullable List<String> types,
        @Nullable String id,
        @Nullable String user,
        @Nullable String owner) {

    public boolean matchesAll() {
        return types == null && id == null && user == null && owner == null;
    }
}
