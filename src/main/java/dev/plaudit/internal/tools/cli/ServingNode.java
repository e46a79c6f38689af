package dev.plaudit.internal.tools.cli;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.tools.telemetry.LogOutput;
import dev.plaudit.internal.tools.telemetry.TraceExport;
import io.vertx.core.spi.VertxTracerFactory;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The node of {@code serve} or {@code dev}, with this process's logs and traces set up for it. */
record ServingNode(Node node, Optional<TraceExport> traces) implements AutoCloseable {

    static ServingNode start(Settings settings, BiFunction<Settings, @Nullable VertxTracerFactory, Node> starter) {
        LogOutput.configure(settings.logging());
        Optional<TraceExport> traces = TraceExport.startIfWanted(System.getenv());
        return new ServingNode(
                starter.apply(settings, traces.map(TraceExport::tracer).orElse(null)), traces);
    }

    int port() {
        return node.port();
    }

    @Override
    public void close() {
        node.close();
        traces.ifPresent(TraceExport::close);
    }
}
