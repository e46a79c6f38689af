package dev.plaudit.internal.runtime.status;

import org.jspecify.annotations.Nullable;

/** A failure that Plaudit detected by itself, and so already knows the kind of. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final FailureKind kind;

    public StoreException(FailureKind kind, String message) {
        this(kind, message, null);
    }

    public StoreException(FailureKind kind, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.kind = kind;
    }

    FailureKind kind() {
        return kind;
    }
}
