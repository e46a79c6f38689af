package dev.plaudit;

import dev.plaudit.config.Settings;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxBuilder;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.spi.VertxTracerFactory;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Plaudit on a Vert.x of its own, clustered if the settings say so. Its methods block. */
public final class Node implements AutoCloseable {
    private final Vertx vertx;
    private final Plaudit plaudit;
    private final String deployment;

    private Node(Vertx vertx, Plaudit plaudit, String deployment) {
        this.vertx = vertx;
        this.plaudit = plaudit;
        this.deployment = deployment;
    }

    /** @throws SettingsException if a setting or a server is not fit to run with */
    public static Node start(Settings settings) {
        return start(settings, null);
    }

    /** @param tracer makes the requests' spans, such as an {@code OpenTelemetryTracingFactory}; null for none */
    public static Node start(Settings settings, @Nullable VertxTracerFactory tracer) {
        return start(new Plaudit(settings), settings, tracer);
    }

    /**
     * For tests only: it also serves {@code POST /v1/admin/reset}, which deletes all of its data. It must be the only node, on
     * a standalone Redis.
     */
    public static Node startResettable(Settings settings, @Nullable VertxTracerFactory tracer) {
        return start(new Plaudit(settings, true), settings, tracer);
    }

    private static Node start(Plaudit plaudit, Settings settings, @Nullable VertxTracerFactory tracer) {
        VertxOptions options = new VertxOptions()
                .setEventLoopPoolSize(settings.eventLoops() + 1)
                .setPreferNativeTransport(true)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false));
        VertxBuilder builder = Vertx.builder().with(options).withTracer(tracer);
        Vertx vertx = settings.cluster().isEnabled()
                ? join(builder.withClusterManager(Clustering.configure(settings.cluster(), options))
                        .buildClustered())
                : builder.build();
        try {

            return new Node(vertx, plaudit, join(vertx.deployVerticle(plaudit)));
        } catch (RuntimeException failure) {
            join(vertx.close());
            throw failure;
        }
    }

    public int port() {
        return plaudit.port();
    }

    /** For its event bus. */
    public Vertx vertx() {
        return vertx;
    }

    /** Undeploys first, since closing Vert.x would take the connections away from the last flush. */
    @Override
    public void close() {
        if (vertx.deploymentIDs().contains(deployment)) {
            join(vertx.undeploy(deployment).otherwiseEmpty());
            join(vertx.close());
        }
    }

    private static <T> T join(Future<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
