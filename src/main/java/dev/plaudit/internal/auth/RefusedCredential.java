package dev.plaudit.internal.auth;

import dev.plaudit.model.Problem;

/** Why a key or a token was refused. {@link Credentials} logs it and turns it into a 401. */
final class RefusedCredential extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final RefusalLog.RefusalKind reason;

    /** The caller is not told which check failed. */
    RefusedCredential(RefusalLog.RefusalKind reason) {
        this(reason, "the key or token is not valid, or has expired");
    }

    /** @param detail what the caller is told */
    RefusedCredential(RefusalLog.RefusalKind reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
    }

    RefusalLog.RefusalKind reason() {
        return reason;
    }

    Problem toProblem() {
        return Problem.unauthorized(String.valueOf(getMessage()));
    }
}
