package dev.plaudit.internal.http.assets;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.MimeMapping;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;

/** The routes of the button, the web page and the API browser. They need no credentials. */
public final class Pages {
    private static final String BASE_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
                    + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; ";
    /** Avatars may live anywhere. Trusted types make the browser refuse any string as HTML. */
    private static final String PAGE_POLICY =
            BASE_POLICY + "img-src 'self' https: http:; require-trusted-types-for 'script'";
    /** Swagger UI keeps its icons in data URLs, and renders descriptions as sanitised HTML. */
    private static final String DOCS_POLICY = BASE_POLICY + "img-src 'self' data:";

    private Pages() {}

    public static void mount(Router router) {
        // Exact paths: from /docs/, the page's relative links would miss.
        readOnly(router.routeWithRegex("/")).handler(context -> send(context, "index.html", PAGE_POLICY));
        readOnly(router.routeWithRegex("/docs")).handler(context -> send(context, "docs.html", DOCS_POLICY));
        readOnly(router.routeWithRegex("/docs/")).handler(context -> context.redirect("../docs"));
        readOnly(router.routeWithRegex("/assets/(?<name>(?:[a-z]+/){0,2}[a-z-]+\\.(?:js|css|svg))"))
                .handler(Pages::sendAsset);
        readOnly(router.routeWithRegex("/widget\\.js")).handler(Pages::sendWidget);
    }

    private static Route readOnly(Route route) {
        return route.method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private static void sendAsset(RoutingContext context) {
        String name = "assets/" + context.pathParam("name");
        if (Asset.exists(name)) {
            send(context, name, PAGE_POLICY);
        } else {
            context.next();
        }
    }

    private static void sendWidget(RoutingContext context) {
        context.response()
                .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, "*")
                .putHeader("Cross-Origin-Resource-Policy", "cross-origin")
                .putHeader(HttpHeaders.CACHE_CONTROL, "public, max-age=600");
        send(context, "widget.js", PAGE_POLICY);
    }

    private static void send(RoutingContext context, String name, String policy) {
        context.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, MimeMapping.mimeTypeForFilename(name) + "; charset=utf-8")
                .putHeader("Content-Security-Policy", policy)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Referrer-Policy", "no-referrer");
        Future.fromCompletionStage(Asset.named(name), context.vertx().getOrCreateContext())
                .onSuccess(asset -> end(context, asset))
                .onFailure(context::fail);
    }

    private static void end(RoutingContext context, Asset asset) {
        HttpServerResponse response = context.response().putHeader(HttpHeaders.ETAG, asset.etag());
        response.headers().add(HttpHeaders.VARY, HttpHeaders.ACCEPT_ENCODING);
        if (!response.headers().contains(HttpHeaders.CACHE_CONTROL)) {
            response.putHeader(HttpHeaders.CACHE_CONTROL, "no-cache");
        }
        String accepted = context.request().getHeader(HttpHeaders.ACCEPT_ENCODING);
        if (asset.etag().equals(context.request().getHeader(HttpHeaders.IF_NONE_MATCH))) {
            response.setStatusCode(304).end();
        } else if (accepted != null && accepted.contains("gzip")) {
            response.putHeader(HttpHeaders.CONTENT_ENCODING, "gzip").end(asset.gzipped());
        } else {
            response.end(asset.plain());
        }
    }
}
