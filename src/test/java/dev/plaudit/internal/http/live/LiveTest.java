package dev.plaudit.internal.http.live;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.http.LiveClient.auth;
import static dev.plaudit.testing.http.LiveClient.subscribe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.RawHttp;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LiveTest {
    private static final JsonObject PING = JsonObject.of("op", "ping");

    @AutoClose
    private static final TestService SERVICE =
            TestService.start(Tokens.settings("writesPerMinute: 100000") + "eventLoops: 2");

    /** Opened first and looked at last, so that the other tests fill its wait. */
    @AutoClose
    private static final LiveClient SILENT = new LiveClient(SERVICE);

    private final Client api = SERVICE.api();

    @AutoClose
    private final LiveClient socket = new LiveClient(SERVICE, Tokens.of("me"));

    @Test
    void aSubscriberGetsThePresentCountAndThenEachChangeUntilItLeaves() {
        JsonObject before = api.like("post", "watched", "first");
        socket.ok(subscribe("post", "watched", "other"));
        socket.awaitCount("watched", 1);
        assertThat(socket.counts("watched").get(0).getMap())
                .containsOnlyKeys("event", "type", "id", "count", "reactions", "score", "version")
                .containsEntry("version", before.getLong("version"));

        api.unlike("post", "watched", "first");
        socket.awaitCount("watched", 0);

        socket.ok(subscribe("post", "watched").put("op", "unsubscribe"));
        api.like("post", "watched", "first");
        api.like("post", "other", "first");
        socket.awaitCount("other", 1);
        socket.awaitCount("watched", 0);
    }

    @Test
    void aRushIsCoalescedWithRisingVersionsAndEndsOnTheLastState() {
        long started = System.nanoTime();
        socket.ok(subscribe("post", "rush"));
        IntStream.range(0, 400).parallel().forEach(n -> api.like("post", "rush", "user-" + n));
        socket.awaitCount("rush", 400);

        long tenthsOfSeconds = Duration.ofNanos(System.nanoTime() - started).toMillis() / 100;
        assertThat(socket.counts("rush"))
                .hasSizeLessThanOrEqualTo(2 + (int) tenthsOfSeconds)
                .map(count -> count.getLong("version"))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void opsSentWithoutWaitingApplyAndAreAnsweredInOrder() {
        for (int n = 0; n < 101; n++) {
            socket.send(op(n % 2 == 0 ? "like" : "unlike", "post", "ordered", "me", "ref", n));
        }
        for (int n = 0; n < 101; n++) {
            JsonObject reply = socket.nextReply();
            assertThat(reply.getInteger("ref")).isEqualTo(n);
            assertThat(reply.getJsonObject("result").getMap())
                    .containsEntry("changed", true)
                    .containsEntry("liked", n % 2 == 0);
        }
        assertThat(api.likers("post", "ordered")).containsExactly("me");
    }

    @Test
    void theRightsOfRestApply() {
        assertThat(socket.refusal(op("like", "post", "1", "you"))).isEqualTo("forbidden");
        assertThat(socket.refusal(op("like", "post", "1", "me", "owner", "me"))).isEqualTo("forbidden");
        assertThat(socket.refusal(subscribe("undeclared", "1"))).isEqualTo("forbidden");
        try (LiveClient browser = new LiveClient(SERVICE)) {
            assertThat(browser.refusal(subscribe("post", "1"))).isEqualTo("unauthorized");
            assertThat(browser.refusal(auth("junk"))).isEqualTo("unauthorized");
            browser.send(auth(Tokens.READ_KEY));
            browser.send(subscribe("undeclared", "1"));
            browser.awaitCount("1", 0);
            Stream.generate(browser::nextReply)
                    .limit(2)
                    .forEach(reply -> assertThat(reply.getMap()).containsKey("result"));
            assertThat(browser.refusal(op("like", "post", "1", "me"))).isEqualTo("forbidden");
        }
    }

    @Test
    void aWeakerTokenLosesTheSubscriptionsThatItCouldNotMake() {
        socket.ok(auth(Tokens.API_KEY));
        socket.ok(subscribe("undeclared", "kept-from-users"));
        socket.ok(auth(Tokens.of("me")));
        assertThat(socket.ok(subscribe("post", "1")).getInteger("subscribed")).isEqualTo(1);
    }

    @Test
    void aTokenThatExpiresClosesItsSocketUnlessItWasRenewed() {
        String brief = Tokens.hs256(Tokens.claims("me").put("exp", Tokens.inSeconds(6)), Tokens.SECRET);
        socket.ok(auth(brief));
        socket.ok(auth(Tokens.of("me")));
        try (LiveClient lapsing = new LiveClient(SERVICE, brief)) {
            assertThat(lapsing.awaitClose()).isEqualTo(4401);
        }
        assertThat(socket.ok(op("like", "post", "renewed", "me")).getBoolean("liked"))
                .isTrue();
    }

    @Test
    void aFrameThatMakesNoSenseIsRefusedAndTheSocketStaysOpen() {
        assertThat(List.of(
                        "junk",
                        "[]",
                        "{}",
                        "{\"op\": \"dance\"}",
                        "{\"op\": \"ping\", \"extra\": 1}",
                        "{\"op\": \"subscribe\"}",
                        op("like", "post", "", "me"),
                        ByteBuffer.allocate(3)))
                .map(socket::refusal)
                .containsOnly("invalid_request");
        assertThat(socket.ok(PING)).isEmpty();
    }

    @Test
    void fiveHundredOfTheLongestIdsFitAndOneMoreDoesNot() {
        String[] ids =
                IntStream.range(100, 600).mapToObj(n -> n + "語".repeat(84)).toArray(String[]::new);
        assertThat(socket.ok(subscribe("post", ids)).getInteger("subscribed")).isEqualTo(500);
        socket.awaitCount(ids[499], 0);
        assertThat(socket.refusal(subscribe("post", "one-more"))).isEqualTo("invalid_request");
        assertThat(socket.ok(subscribe("post", ids[0])).getInteger("subscribed"))
                .isEqualTo(500);
    }

    /** Replies echo their ref, and pongs their ping, so either can fill every buffer on the way back. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientThatNeverReadsIsNotReadEitherAndDelaysNobody(boolean withPings) throws IOException {
        String id = "deaf-" + withPings;
        byte[] filler = withPings
                ? RawHttp.frame(9, "x".repeat(125))
                : RawHttp.frame(1, PING.copy().put("ref", "x".repeat(60_000)).encode());
        try (Socket deaf = RawHttp.webSocket(SERVICE.port(), "/v1/live")) {
            deaf.getOutputStream().write(RawHttp.frame(1, auth(Tokens.READ_KEY).encode()));
            deaf.getOutputStream().write(RawHttp.frame(1, subscribe("post", id).encode()));
            AtomicLong accepted = keepWriting(deaf, filler);
            AtomicLong seen = new AtomicLong();
            await().during(Duration.ofMillis(500))
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> seen.getAndSet(accepted.get()) == accepted.get());
            assertThat(accepted).hasValueLessThan(64L << 20);

            socket.ok(subscribe("post", id));
            IntStream.range(0, 7).forEach(n -> api.like("post", id, "user-" + n));
            socket.awaitCount(id, 7);
            RawHttp.readUntil(deaf, "\"count\":7");
        }
    }

    @Test
    void aPublicNodeServesNobodyUpToItsLimitAndSaysWhenItRestarts() {
        try (TestService node = SERVICE.another(Tokens.settings("publicReads: true") + "http: {maxSockets: 1}");
                LiveClient visitor = new LiveClient(node)) {
            visitor.ok(subscribe("post", "elsewhere"));
            assertThat(visitor.refusal(op("like", "post", "elsewhere", "me"))).isEqualTo("unauthorized");
            assertThatThrownBy(() -> new LiveClient(node)).hasMessageContaining("WebSocketHandshakeException");

            // The nodes share no event bus, so this arrives only because counts are read again.
            api.like("post", "elsewhere", "me");
            visitor.awaitCount("elsewhere", 1);

            node.restart("");
            assertThat(visitor.awaitClose()).isEqualTo(1012);
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aSocketThatNeverAuthenticatesIsClosed() {
        assertThat(SILENT.awaitClose()).isEqualTo(4401);
    }

    /** Counts the bytes that the network has taken, until the socket closes or there are far too many. */
    private static AtomicLong keepWriting(Socket socket, byte[] frame) {
        AtomicLong accepted = new AtomicLong();
        Buffer frames = Buffer.buffer();
        while (frames.length() < 60_000) {
            frames.appendBytes(frame);
        }
        new Thread(() -> {
                    try {
                        while (accepted.addAndGet(frames.length()) < 64L << 20) {
                            socket.getOutputStream().write(frames.getBytes());
                        }
                    } catch (IOException closed) {
                        // The test is over.
                    }
                })
                .start();
        return accepted;
    }
}
