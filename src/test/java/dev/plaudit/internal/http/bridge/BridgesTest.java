package dev.plaudit.internal.http.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.bus.Addresses;
import dev.plaudit.bus.Replies;
import dev.plaudit.config.Permission;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.model.Change;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.RawHttp;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import io.vertx.core.streams.ReadStream;
import io.vertx.ext.eventbus.bridge.tcp.impl.protocol.FrameHelper;
import io.vertx.ext.eventbus.bridge.tcp.impl.protocol.FrameParser;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BridgesTest {
    private static final int TCP_PORT = Ports.free();

    @AutoClose
    private static final TestService SERVICE = TestService.start(
            Tokens.settings(Tokens.NAMED_KEYS) + "eventLoops: 2\nbridges: {sockjs: true, tcpPort: " + TCP_PORT + "}");

    private static final NetClient TCP = SERVICE.vertx().createNetClient();
    private static final WebSocketClient WEB = SERVICE.vertx()
            .createWebSocketClient(
                    new WebSocketClientOptions().setMaxFrameSize(4 << 20).setMaxMessageSize(4 << 20));

    /** Opened first and looked at last, so that the other tests fill their wait. */
    private static final List<Peer> SILENT =
            Stream.of(BridgeOutput.Dialect.values()).map(Peer::new).toList();

    private final Client api = SERVICE.api();

    /** On TCP it frames with the code of Vert.x's own bridge. */
    private static final class Peer {
        final BlockingQueue<JsonObject> received = new LinkedBlockingQueue<>();
        final AtomicBoolean closed = new AtomicBoolean();
        final ReadStream<Buffer> in;
        final Consumer<JsonObject> out;

        Peer(BridgeOutput.Dialect dialect) {
            if (dialect == BridgeOutput.Dialect.TCP) {
                NetSocket socket = TCP.connect(TCP_PORT, "127.0.0.1").await();
                in = socket.handler(new FrameParser(frame -> received.add(frame.result())))
                        .closeHandler(gone -> closed.set(true));
                out = envelope -> FrameHelper.writeFrame(envelope, socket);
            } else {
                WebSocket socket = WEB.connect(
                                SERVICE.port(), "127.0.0.1", "/eventbus/0/" + UUID.randomUUID() + "/websocket")
                        .await();
                in = socket.textMessageHandler(this::unwrap).closeHandler(gone -> closed.set(true));
                out = envelope ->
                        socket.writeTextMessage(JsonArray.of(envelope.encode()).encode());
            }
        }

        private void unwrap(String sockJsFrame) {
            if (sockJsFrame.startsWith("a")) {
                new JsonArray(sockJsFrame.substring(1)).forEach(json -> received.add(new JsonObject((String) json)));
            }
        }

        JsonObject ask(JsonObject envelope) throws InterruptedException {
            out.accept(envelope.copy().put("replyAddress", "reply"));
            return next();
        }

        JsonObject next() throws InterruptedException {
            return requireNonNull(received.poll(20, TimeUnit.SECONDS), "no frame came");
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyAnApiKeyOpensABridge(BridgeOutput.Dialect dialect) throws InterruptedException {
        Peer peer = new Peer(dialect);
        JsonObject body = JsonObject.of("type", "post", "id", "guarded", "user", "me");
        Map<String, Integer> statuses = Map.of("junk", 401, Tokens.of("me"), 401, Tokens.READ_KEY, 403);
        assertThat(peer.ask(request("like", body)).getInteger("failureCode")).isEqualTo(401);
        for (String token : statuses.keySet()) {
            assertThat(peer.ask(with(token, request("like", body))).getInteger("failureCode"))
                    .isEqualTo(statuses.get(token));
            assertThat(peer.ask(with(token, envelope("register", Addresses.CHANGES)))
                            .getInteger("failureCode"))
                    .isEqualTo(statuses.get(token));
        }
        assertThat(api.count("post", "guarded")).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aKeyReachesThePublicAddressesAndNoOthers(BridgeOutput.Dialect dialect) throws InterruptedException {
        Peer peer = new Peer(dialect);
        for (JsonObject forbidden : List.of(
                envelope("register", Addresses.LIKES),
                envelope("register", "plaudit.internal.counts"),
                envelope("send", "plaudit.internal.counts"),
                envelope("send", Addresses.CHANGES),
                envelope("publish", Addresses.CHANGES),
                envelope("publish", Addresses.LIKES))) {
            assertThat(peer.ask(with(Tokens.API_KEY, forbidden)).getInteger("failureCode"))
                    .isEqualTo(403);
        }
        assertThat(peer.ask(request("like", JsonObject.of("type", "post"))).getMap())
                .containsEntry("type", "err")
                .containsEntry("address", "reply")
                .containsEntry("failureCode", 400)
                .containsEntry("message", "id is required");
    }

    @ParameterizedTest
    @EnumSource
    void aListenerHearsOfEachChangeOnceUntilItUnregisters(BridgeOutput.Dialect dialect) throws InterruptedException {
        Peer peer = listener(dialect);
        peer.out.accept(envelope("register", Addresses.CHANGES));
        api.like("post", "heard", dialect.name());
        assertThat(Replies.changes(peer.next().getJsonObject("body")))
                .map(Change::user)
                .containsExactly(dialect.name());

        peer.out.accept(envelope("unregister", Addresses.CHANGES));
        assertThat(peer.ask(request("status", null)).getString("address")).isEqualTo("reply");
        Peer witness = listener(dialect);
        api.like("post", "unheard", dialect.name());
        assertThat(witness.next().getString("address")).isEqualTo(Addresses.CHANGES);
        assertThat(peer.ask(request("status", null)).getString("address")).isEqualTo("reply");
    }

    @ParameterizedTest
    @EnumSource
    void aNamedKeyAsksAndHearsOnlyWithinItsTypesAndPermissions(BridgeOutput.Dialect dialect)
            throws InterruptedException {
        Peer peer = listener(dialect);
        JsonObject diary = JsonObject.of("type", "diary", "id", "scoped", "user", dialect.name());
        assertThat(peer.ask(with(Tokens.FORUM_KEY, request("like", diary))).getInteger("failureCode"))
                .isEqualTo(403);

        api.like("diary", "scoped", dialect.name());
        api.batch(List.of(
                Client.op("like", "story", "scoped", dialect.name()),
                Client.op("like", "reply", "scoped", dialect.name())));

        assertThat(Replies.changes(peer.next().getJsonObject("body")))
                .map(Change::type)
                .containsExactly("reply");
        assertThat(peer.ask(with(Tokens.keyThatMay(Permission.WRITE), envelope("register", Addresses.CHANGES)))
                        .getInteger("failureCode"))
                .isEqualTo(403);
    }

    @ParameterizedTest
    @EnumSource
    void aListenerThatStopsReadingIsCutOff(BridgeOutput.Dialect dialect) throws InterruptedException {
        Peer peer = listener(dialect);
        peer.in.pause();
        int published = 200;
        JsonObject large = JsonObject.of("changes", JsonArray.of(JsonObject.of("type", "x".repeat(250_000))));
        for (int n = 0; n < published; n++) {
            SERVICE.vertx().eventBus().publish(Addresses.CHANGES, large);
        }
        // The two event loops take connections in turn, so these answers come after every message has been offered.
        assertThat(listener(dialect).closed).isFalse();
        assertThat(listener(dialect).closed).isFalse();

        peer.in.resume();
        await().atMost(Duration.ofSeconds(30)).untilTrue(peer.closed);
        assertThat(peer.received).hasSizeLessThan(published);
    }

    @Test
    void aTcpFrameThatIsTooLongEndsTheConnectionAndOneThatIsNotJsonDoesNot() throws IOException {
        try (Socket socket = RawHttp.connect(TCP_PORT)) {
            socket.getOutputStream()
                    .write(Buffer.buffer().appendInt(4).appendString("junk").getBytes());
            RawHttp.readUntil(socket, "must be one JSON object");
            socket.getOutputStream()
                    .write(Buffer.buffer()
                            .appendInt(15)
                            .appendString("{\"type\":\"ping\"}")
                            .getBytes());
            RawHttp.readUntil(socket, "pong");
            socket.getOutputStream()
                    .write(Buffer.buffer().appendInt(JsonBodies.MAX_BYTES + 1).getBytes());
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("1 MiB");
        }
    }

    @Test
    void sockJsOffersWebSocketsAndNothingElse() {
        assertThat(api.as(null).get("/eventbus/info").getBoolean("websocket")).isTrue();
        assertThat(api.call("POST", "/eventbus/0/session/xhr").status()).isEqualTo(404);
        assertThat(api.call("GET", "/eventbus/iframe.html").status()).isEqualTo(404);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aClientThatShowsNoKeyIsClosed() {
        await().atMost(Duration.ofSeconds(30)).until(() -> SILENT.stream().allMatch(peer -> peer.closed.get()));
    }

    /** A reply shows that what was sent before it has been taken. */
    private static Peer listener(BridgeOutput.Dialect dialect) throws InterruptedException {
        Peer peer = new Peer(dialect);
        assertThat(peer.ask(with(Tokens.API_KEY, request("status", null))).getMap())
                .containsKey("body");
        peer.out.accept(envelope("register", Addresses.CHANGES));
        assertThat(peer.ask(request("status", null)).getMap()).containsKey("body");
        return peer;
    }

    private static JsonObject envelope(String type, String address) {
        return JsonObject.of("type", type, "address", address, "headers", new JsonObject());
    }

    private static JsonObject request(String action, JsonObject body) {
        return envelope("send", Addresses.LIKES)
                .put("headers", JsonObject.of("action", action))
                .put("body", body);
    }

    private static JsonObject with(String token, JsonObject envelope) {
        envelope.getJsonObject("headers").put("authorization", "Bearer " + token);
        return envelope;
    }
}
