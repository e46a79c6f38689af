package dev.plaudit.internal.http;

import dev.plaudit.config.HttpSettings;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.http.log.RequestIds;
import dev.plaudit.model.Problem;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.CorsHandler;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets the listed origins' pages read answers. A service with no credentials also shuts every other page out, since any
 * site that its user visits could otherwise reach it through their browser.
 */
final class OriginCheck implements Handler<RoutingContext> {
    private final List<String> listed;
    private final boolean open;

    /** Only ever sees listed origins, and names each in its answer. */
    private final CorsHandler cors = CorsHandler.create()
            .addOriginWithRegex(".+")
            .allowedMethods(
                    Set.of(HttpMethod.GET, HttpMethod.PUT, HttpMethod.POST, HttpMethod.PATCH, HttpMethod.DELETE))
            .allowedHeaders(Set.of("Authorization", "Content-Type", RequestIds.HEADER, "traceparent", "tracestate"))
            .exposedHeaders(Set.of("Retry-After", RequestIds.HEADER))
            .allowPrivateNetwork(true)
            .maxAgeSeconds(7200);

    /** Spares the next request with the same Host header from parsing it. */
    private @Nullable String lastAllowedHost;

    OriginCheck(Settings settings) {
        this.listed = settings.http().corsOrigins();
        this.open = settings.auth().isOpen();
    }

    /** Whether {@link #handle} would pass the request on untouched. False does not mean that it would not. */
    boolean isKnownToPass(HttpServerRequest request) {
        String host = request.getHeader(HttpHeaders.HOST);
        return host != null
                && (!open || host.equals(lastAllowedHost))
                && !request.headers().contains(HttpHeaders.ORIGIN);
    }

    @Override
    public void handle(RoutingContext context) {
        HttpServerRequest request = context.request();
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (open && !isLoopback(request.authority())) {
            // A page can point its own name at this machine, and then counts as the same origin.
            context.fail(Problem.forbidden("Host must be localhost or a loopback address until auth.apiKeys is set"));
        } else if (origin != null && (listed.contains("*") || listed.stream().anyMatch(origin::equalsIgnoreCase))) {
            cors.handle(context);
        } else if (origin != null && open && !origin.equals("http://" + request.getHeader(HttpHeaders.HOST))) {
            context.fail(Problem.forbidden("Origin must be listed in http.corsOrigins"));
        } else {
            lastAllowedHost = request.getHeader(HttpHeaders.HOST);
            context.next();
        }
    }

    private static boolean isLoopback(@Nullable HostAndPort authority) {
        return authority == null || HttpSettings.isLoopback(authority.host());
    }
}
