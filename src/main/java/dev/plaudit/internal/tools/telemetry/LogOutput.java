package dev.plaudit.internal.tools.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.runtime.status.FailureLog;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Changes what {@code logging.xml} has set up, once the settings are known. */
public final class LogOutput {
    private LogOutput() {}

    public static void configure(Settings.Logging settings) {
        // Hazelcast, while it reads its settings, and the exporter of traces write to java.util.logging.
        SLF4JBridgeHandler.removeHandlersForRootLogger();
        SLF4JBridgeHandler.install();
        if (settings.format() == Settings.Logging.Format.JSON
                && context().getLogger(Logger.ROOT_LOGGER_NAME).getAppender("console")
                        instanceof OutputStreamAppender<ILoggingEvent> console) {
            LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
            encoder.setLayout(new JsonLogLayout());
            encoder.setCharset(UTF_8);
            console.setEncoder(encoder);
        }
    }

    /** For a command that prints the stores' failures itself. */
    public static void hideFailures() {
        context().getLogger(FailureLog.class).setLevel(Level.OFF);
    }

    private static LoggerContext context() {
        return (LoggerContext) LoggerFactory.getILoggerFactory();
    }
}
