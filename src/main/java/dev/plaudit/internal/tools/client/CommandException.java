package dev.plaudit.internal.tools.client;

/** Why a command cannot finish. Its message is shown alone, with no stack trace, and holds no secret. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CommandException(String message) {
        super(TerminalText.line(message), null, false, false);
    }
}
