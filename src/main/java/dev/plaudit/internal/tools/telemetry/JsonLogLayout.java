package dev.plaudit.internal.tools.telemetry;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import io.vertx.core.json.JsonObject;

/** One flat JSON object on each line. Logback's own encoder puts a line's fields in an array, which few collectors index. */
final class JsonLogLayout extends LayoutBase<ILoggingEvent> {
    @Override
    public String doLayout(ILoggingEvent event) {
        JsonObject line = JsonObject.of(
                "time", event.getInstant().toString(),
                "level", event.getLevel().toString(),
                "logger", event.getLoggerName(),
                "message", event.getFormattedMessage());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs().forEach(field -> line.put(field.key, field.value));
        }
        if (event.getThrowableProxy() != null) {
            line.put("stack", ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
        return line.encode() + "\n";
    }
}
