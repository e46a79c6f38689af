package dev.plaudit.testing.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.testing.Client;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** An application's webhook endpoint, on loopback. */
public final class Receiver implements AutoCloseable {
    public static final String SECRET =
            "whsec_" + Base64.getEncoder().encodeToString("thirty-two-bytes-for-the-webhook".getBytes(UTF_8));

    /** @param headers by their names in lower case */
    public record Post(String target, Map<String, String> headers, String body) {
        public String id() {
            return headers.get("webhook-id");
        }

        public List<JsonObject> changes() {
            return Client.objects(new JsonObject(body).getJsonObject("data"), "changes");
        }
    }

    private final Vertx vertx =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));
    private final HttpServer server;

    /** @param handler answers, or leaves the request open; it runs on one event loop */
    public Receiver(BiConsumer<Post, HttpServerResponse> handler) {
        this(new HttpServerOptions(), handler);
    }

    public Receiver(HttpServerOptions options, BiConsumer<Post, HttpServerResponse> handler) {
        server = vertx.createHttpServer(options)
                .requestHandler(request -> request.body().onSuccess(body -> {
                    Map<String, String> headers = new HashMap<>();
                    request.headers().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
                    handler.accept(new Post(request.uri(), headers, body.toString()), request.response());
                }))
                .listen(0, "127.0.0.1")
                .await();
    }

    public int port() {
        return server.actualPort();
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    /** The variables that declare a webhook of that name, which posts here. */
    public Map<String, String> variables(String name) {
        String stem = "PLAUDIT_WEBHOOKS_" + name.toUpperCase(Locale.ROOT);
        return Map.of(stem + "_URL", url(), stem + "_SECRET", SECRET);
    }

    @Override
    public void close() {
        vertx.close().await();
    }
}
