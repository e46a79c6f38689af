package dev.plaudit.internal.value;

import org.jspecify.annotations.Nullable;

/** Which changes of the log are wanted. A null matches any. */
public record LogFilter(
        @Nullable String type,
        @Nullable String id,
        @Nullable String user,
        @Nullable String owner) {

    public boolean matchesAll() {
        return type == null && id == null && user == null && owner == null;
    }
}
