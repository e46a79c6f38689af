package dev.plaudit.internal.tools.telemetry;

import dev.plaudit.config.SettingsException;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigProperties;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import io.vertx.core.spi.VertxTracerFactory;
import io.vertx.tracing.opentelemetry.OpenTelemetryTracingFactory;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** OpenTelemetry's SDK, as the standard {@code OTEL_*} variables set it up. */
public final class TraceExport implements AutoCloseable {
    /** Metrics are scraped, and logs go to standard error. The protocol is the specification's default. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "otel.metrics.exporter", "none",
            "otel.logs.exporter", "none",
            "otel.exporter.otlp.protocol", "http/protobuf");

    private final OpenTelemetrySdk sdk;

    private TraceExport(OpenTelemetrySdk sdk) {
        this.sdk = sdk;
    }

    /** Nothing of it is loaded unless a variable says where spans are to go. */
    public static Optional<TraceExport> startIfWanted(Map<String, String> environment) {
        boolean hasDestination = Stream.of(
                        "OTEL_TRACES_EXPORTER", "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
                .anyMatch(name -> !environment.getOrDefault(name, "").isEmpty());
        boolean isOff = "true".equalsIgnoreCase(environment.get("OTEL_SDK_DISABLED"))
                || "none".equalsIgnoreCase(environment.get("OTEL_TRACES_EXPORTER"));
        return hasDestination && !isOff ? Optional.of(start()) : Optional.empty();
    }

    public VertxTracerFactory tracer() {
        return new OpenTelemetryTracingFactory(sdk);
    }

    /** Sends the spans that are left. */
    @Override
    public void close() {
        sdk.close();
    }

    private static TraceExport start() {

        try {
            return new TraceExport(AutoConfiguredOpenTelemetrySdk.builder()
                    .addPropertiesSupplier(() -> DEFAULTS)
                    .addPropertiesCustomizer(TraceExport::nameUnlessGiven)
                    .disableShutdownHook()
                    .build()
                    .getOpenTelemetrySdk());
        } catch (ConfigurationException failure) {
            throw new SettingsException("the OTEL_* variables cannot be used: " + failure.getMessage());
        }
    }

    /** It cannot be one of the defaults, since {@code otel.service.name} wins over the resource's attributes. */
    private static Map<String, String> nameUnlessGiven(ConfigProperties given) {
        boolean isNamed = !given.getString("otel.service.name", "").isEmpty()
                || given.getMap("otel.resource.attributes").containsKey("service.name");
        return isNamed ? Map.of() : Map.of("otel.service.name", "plaudit");
    }
}
