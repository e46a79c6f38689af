package dev.plaudit.testing.http;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A blocking WebSocket client that keeps all it is sent. */
public final class LiveClient implements WebSocket.Listener, AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final BlockingQueue<JsonObject> replies = new LinkedBlockingQueue<>();

    private final Queue<JsonObject> frames = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Integer> closed = new CompletableFuture<>();
    private final StringBuilder partial = new StringBuilder();
    private final WebSocket socket;

    public LiveClient(TestService service) {
        this(service, "User-Agent", "test");
    }

    public LiveClient(TestService service, String token) {
        this(service, "Authorization", "Bearer " + token);
    }

    public LiveClient(TestService service, String header, String value) {
        this(service.port(), header, value);
    }

    public LiveClient(int port, String header, String value) {
        URI uri = URI.create("ws://127.0.0.1:" + port + "/v1/live");
        socket = HTTP.newWebSocketBuilder()
                .header(header, value)
                .buildAsync(uri, this)
                .join();
    }

    public static JsonObject auth(String token) {
        return JsonObject.of("op", "auth", "token", token);
    }

    public static JsonObject subscribe(String type, String... ids) {
        return JsonObject.of(
                "op",
                "subscribe",
                "resources",
                Stream.of(ids).map(id -> JsonObject.of("type", type, "id", id)).toList());
    }

    public void send(Object frame) {
        (frame instanceof ByteBuffer bytes ? socket.sendBinary(bytes, true) : socket.sendText(frame.toString(), true))
                .join();
    }

    public JsonObject nextReply() {
        try {
            return requireNonNull(replies.poll(20, TimeUnit.SECONDS), "no reply came");
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }

    public JsonObject ok(Object frame) {
        send(frame);
        JsonObject reply = nextReply();
        assertThat(reply.getMap()).doesNotContainKey("error");
        return reply.getJsonObject("result");
    }

    /** The code of the problem that the frame must get. */
    public String refusal(Object frame) {
        send(frame);
        JsonObject reply = nextReply();
        assertThat(reply.getMap()).containsKey("error");
        return reply.getJsonObject("error").getString("code");
    }

    public List<JsonObject> counts(String id) {
        return events("count", id);
    }

    public List<JsonObject> events(String event, String id) {
        return frames.stream()
                .filter(frame -> frame.getString("event").equals(event)
                        && frame.getString("id").equals(id))
                .toList();
    }

    /** All that has come so far, replies too. */
    public List<JsonObject> frames() {
        return List.copyOf(frames);
    }

    public void awaitCount(String id, long expected) {
        await().pollInterval(Duration.ofMillis(10))
                .untilAsserted(() -> assertThat(counts(id))
                        .map(count -> count.getLong("count"))
                        .endsWith(expected));
    }

    public int awaitClose() {
        return closed.orTimeout(30, TimeUnit.SECONDS).join();
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            JsonObject frame = new JsonObject(partial.toString());
            partial.setLength(0);
            frames.add(frame);
            if (frame.getString("event").equals("reply")) {
                replies.add(frame);
            }
        }
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        closed.complete(code);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable failure) {
        closed.completeExceptionally(failure);
    }

    @Override
    public void close() {
        socket.abort();
    }
}
