package dev.plaudit.config;

/** A reason not to start that the operator can mend. Its message is shown alone, with no stack trace. */
public final class SettingsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SettingsException(String message) {
        super(message, null, false, false);
    }
}
