package dev.plaudit.internal.tools.importer;

/** Why a command cannot finish. Its message is shown alone, with no stack trace, and holds no secret. */
public final class TransferException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TransferException(String message) {
        super(Shown.line(message), null, false, false);
    }
}
