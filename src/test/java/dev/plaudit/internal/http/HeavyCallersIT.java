package dev.plaudit.internal.http;

import static dev.plaudit.testing.Client.likePath;
import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.Signals;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.RawHttp;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hundreds of clients offer a node with a 128 MB heap twice that much. It exits if it runs out of memory. */
class HeavyCallersIT {
    private static final int CLIENTS = 250;
    private static final int LENGTH = 1_048_000;
    private static final byte[] MOST_OF_A_BODY = " ".repeat(LENGTH - 1000).getBytes(UTF_8);
    private static final int TCP_PORT = Ports.free();

    @AutoClose
    private static final NodeProcess NODE = new NodeProcess(environment(), Path.of("target/heavy-callers.log"));

    private static boolean running;

    private final Client api = NODE.api().as(Tokens.API_KEY);
    private final List<Socket> sockets = new ArrayList<>();
    private double droppedBefore;

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @BeforeEach
    void startUnlessRunning() {
        if (!running) {
            NODE.kill();
            NODE.launch();
            NODE.awaitReady();
        }
        droppedBefore = droppedConnections();
    }

    /** The heavy clients are still connected. */
    @AfterEach
    void smallRequestsStillGetThrough() throws IOException {
        running = false;
        try {
            assertThat(NODE.output()).doesNotContain("lang.OutOfMemoryError", "OutOfDirectMemoryError", "ERROR");
            assertThat(api.like("post", "small", "ann").getBoolean("liked")).isTrue();
            api.call("PUT", likePath("post", "small", "bo"), "{\"reaction\": \"like\"}")
                    .ok();
            running = true;
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
        }
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = Tokens.API_KEY)
    void unfinishedUploads(String key) throws Exception {
        sendOnEach(() -> RawHttp.upload(api.port(), "POST /v1/batch", key, LENGTH), MOST_OF_A_BODY);

        RawHttp.readUntil(sockets.get(CLIENTS - 1), key == null ? " 401 " : "retry-after");
    }

    @Test
    void oneEndUsersUnfinishedUploadsLeaveRoomForOtherCallersLargeBodies() throws Exception {
        String token = Tokens.of("heavy");
        sendOnEach(() -> RawHttp.upload(api.port(), "POST /v1/lookup", token, LENGTH), MOST_OF_A_BODY);
        RawHttp.readUntil(sockets.get(CLIENTS - 1), " 503 ");

        String large = "{\"resources\": []}" + " ".repeat(LENGTH / 2);
        api.call("POST", "/v1/lookup", large).ok();
        api.as(Tokens.of("other")).call("POST", "/v1/lookup", large).ok();
    }

    @Test
    void honestBatchesAreAnsweredOrToldToRetry() throws Exception {
        List<JsonObject> ops = IntStream.range(0, 1000)
                .mapToObj(n -> op("like", "post", n % 10 + "i".repeat(250), n + "u".repeat(120)))
                .toList();
        String json = JsonObject.of("ops", ops).encode();
        String body = json + " ".repeat(LENGTH - json.length());

        sendOnEach(() -> RawHttp.upload(api.port(), "POST /v1/batch", Tokens.API_KEY, LENGTH), body.getBytes(UTF_8));

        for (Socket socket : sockets) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isIn("HTTP/1.1 200", "HTTP/1.1 503");
        }
        awaiting("a batch is taken again")
                .until(() -> api.call("POST", "/v1/batch", body).status() == 200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v1/live", "/eventbus/0/session/websocket"})
    void unfinishedWebSocketMessagesAndFrames(String path) throws Exception {
        byte[] firstFrame = RawHttp.frame(1, false, MOST_OF_A_BODY);
        sendOnEach(() -> RawHttp.webSocket(api.port(), path), firstFrame);
        sendOnEach(() -> RawHttp.webSocket(api.port(), path), Arrays.copyOf(firstFrame, firstFrame.length - 1));

        awaitDroppedConnections();
    }

    /** They arrive during a pause of the node, so that one turn of its event loop finds them all. */
    @Test
    void unfinishedTcpFrames() throws Exception {
        Queue<Socket> connected = new ArrayDeque<>();
        while (connected.size() < CLIENTS) {
            connected.add(RawHttp.connect(TCP_PORT));
        }
        awaiting("the node has accepted them")
                .until(() -> api.call("GET", "/metrics")
                        .text()
                        .lines()
                        .filter(line -> line.startsWith("plaudit_sockets "))
                        .anyMatch(line -> Double.parseDouble(line.substring(line.indexOf(' '))) >= CLIENTS));
        Signals.freeze(NODE.pid());
        CompletableFuture<?> thawed = CompletableFuture.runAsync(
                () -> Signals.thaw(NODE.pid()), CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, threads));
        sendOnEach(
                connected::remove,
                Buffer.buffer().appendInt(LENGTH).appendBytes(MOST_OF_A_BODY).getBytes());
        thawed.join();

        awaitDroppedConnections();
    }

    @Test
    void answersThatAreNeverRead() throws Exception {
        String request = "GET /assets/swagger-ui-bundle.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n";
        assertThat(api.call("GET", "/assets/swagger-ui-bundle.js").text()).hasSizeGreaterThan(LENGTH);
        for (int n = 0; n < 20; n++) {
            sockets.add(RawHttp.connect(api.port()));
            sockets.get(n).getOutputStream().write(request.repeat(100).getBytes(UTF_8));
        }

        awaitDroppedConnections();
    }

    @Test
    void subscriptionsAreRefusedPastTheirBudgetWhichOneAddressCannotSpend() {
        List<LiveClient> pages = new ArrayList<>();
        try {
            JsonObject reply;
            do {
                assertThat(pages).hasSizeLessThan(CLIENTS);
                pages.add(socketFrom("203.0.113.1"));
                pages.get(pages.size() - 1).send(longIds("heavy-" + pages.size()));
                reply = pages.get(pages.size() - 1).nextReply();
            } while (!reply.containsKey("error"));
            assertThat(reply.getJsonObject("error").getString("detail")).contains("subscriptions");
            assertThat(reply.getJsonObject("error").getInteger("status")).isEqualTo(503);

            LiveClient refused = pages.get(pages.size() - 1);
            pages.add(socketFrom("203.0.113.2"));
            pages.get(pages.size() - 1).ok(longIds("other"));
            pages.get(0).close();
            awaiting("a closed socket makes room").untilAsserted(() -> refused.ok(longIds("again")));
        } finally {
            pages.forEach(LiveClient::close);
        }
    }

    private LiveClient socketFrom(String address) {
        LiveClient socket = new LiveClient(api.port(), "X-Forwarded-For", address);
        socket.ok(LiveClient.auth(Tokens.API_KEY));
        return socket;
    }

    private static JsonObject longIds(String prefix) {
        return LiveClient.subscribe(
                "post",
                IntStream.range(0, 500)
                        .mapToObj(n -> prefix + "-" + n + "x".repeat(230))
                        .toArray(String[]::new));
    }

    /** Returns when each socket has sent the bytes, or the node has closed it. */
    private void sendOnEach(Callable<Socket> connect, byte[] bytes) throws Exception {
        List<Future<Boolean>> writes = new ArrayList<>();
        for (Callable<Socket> client : Collections.nCopies(CLIENTS, connect)) {
            Socket socket = client.call();
            sockets.add(socket);
            writes.add(threads.submit(() -> tryToSend(socket, bytes)));
        }
        for (Future<Boolean> write : writes) {
            write.get(60, TimeUnit.SECONDS);
        }
    }

    private static boolean tryToSend(Socket socket, byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
            return true;
        } catch (IOException closedByTheNode) {
            return false;
        }
    }

    private void awaitDroppedConnections() {
        awaiting("the node drops connections").until(() -> droppedConnections() > droppedBefore);
    }

    private double droppedConnections() {
        return api.call("GET", "/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith("plaudit_refusals_total{reason=\"buffers_full\"}"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
                .sum();
    }

    private static Map<String, String> environment() {
        Map<String, String> environment =
                new HashMap<>(TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase()));
        environment.put("_JAVA_OPTIONS", "-Xmx128m -XX:+ExitOnOutOfMemoryError");
        environment.put("PLAUDIT_AUTH_API_KEYS", Tokens.API_KEY);
        environment.put("PLAUDIT_AUTH_JWT_SECRET", Tokens.SECRET);
        environment.put("PLAUDIT_HTTP_TRUSTED_PROXIES", "127.0.0.1");
        environment.put("PLAUDIT_BRIDGES_SOCKJS", "true");
        environment.put("PLAUDIT_BRIDGES_TCP_PORT", Integer.toString(TCP_PORT));
        return environment;
    }
}
