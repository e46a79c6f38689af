package dev.plaudit.cluster;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Patiently;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.concurrent.CompletionStage;

/** A socket that watches one post. */
final class Watcher implements WebSocket.Listener {
    private final StringBuilder frame = new StringBuilder();
    private volatile long count = -1;
    private volatile int closeCode;

    static Watcher of(Client node, String post) {
        Watcher watcher = new Watcher();
        JsonArray resources = JsonArray.of(JsonObject.of("type", "post", "id", post));
        HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + node.port() + "/v1/live"), watcher)
                .join()
                .sendText(
                        JsonObject.of("op", "subscribe", "resources", resources).encode(), true)
                .join();
        Patiently.awaiting("the first count").until(() -> watcher.count >= 0);
        return watcher;
    }

    long count() {
        return count;
    }

    /** 0 while it is open. */
    int closeCode() {
        return closeCode;
    }

    @Override
    public CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
        frame.append(part);
        if (last) {
            count = new JsonObject(frame.toString()).getLong("count", count);
            frame.setLength(0);
        }
        return WebSocket.Listener.super.onText(socket, part, last);
    }

    @Override
    public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
        closeCode = code;
        return WebSocket.Listener.super.onClose(socket, code, reason);
    }
}
