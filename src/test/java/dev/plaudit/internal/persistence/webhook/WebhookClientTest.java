package dev.plaudit.internal.persistence.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.plaudit.config.Settings;
import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.mysql.webhook.DeliveryFailure;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.model.Moment;
import dev.plaudit.testing.Programs;
import dev.plaudit.testing.http.Certificates;
import dev.plaudit.testing.http.Receiver;
import io.netty.handler.codec.DateFormatter;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.Json;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One delivery, to receivers that behave and receivers that do not. */
class WebhookClientTest {
    private static final WebhookDelivery DELIVERY = new WebhookDelivery("msg_1", "{\"user\":\"安 👍 %s\"}", 1);
    private static final String PREVIOUS =
            "whsec_" + Base64.getEncoder().encodeToString("the-secret-before-that-one".getBytes(UTF_8));
    private static final ProxySelector DIRECT = ProxySelector.of(null);
    private static final Moment SHARED_TIME = Moment.parse("2031-01-01T00:00:00Z");
    private static final Duration LONG = Duration.ofSeconds(30);
    private static final Duration SHORT = Duration.ofMillis(300);
    private static final Vertx VERTX =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));

    private final List<Receiver.Post> posts = new CopyOnWriteArrayList<>();

    @TempDir
    private Path folder;

    @Test
    void theOfficialVerifierAcceptsEitherSecretAndNoOther() throws IOException {
        assumeTrue(Files.exists(Path.of("node_modules/standardwebhooks")), "needs npm ci, which .ci/run does");
        try (Receiver receiver = receiver(HttpServerResponse::end)) {
            assertThat(post(receiver.url())).isEmpty();
        }
        Path sent = Files.writeString(folder.resolve("post.json"), Json.encode(posts.get(0)));
        String verify = """
      const { Webhook } = require("standardwebhooks");
      const { body, headers } = JSON.parse(fs.readFileSync(process.argv[1], "utf8"));
      for (const secret of process.argv.slice(2)) {
        try {
          console.log(new Webhook(secret).verify(body, headers).user);
        } catch (refusal) {
          console.log(refusal.name);
        }
      }""";

        assertThat(Programs.run(Path.of("."), "node", "-e", verify, sent, Receiver.SECRET, PREVIOUS, "whsec_b3RoZXI=")
                        .lines())
                .containsExactly("安 👍 %s", "安 👍 %s", "WebhookVerificationError");
    }

    @Test
    void theUrlsLoginAndQueryAreSent() {
        try (Receiver receiver =
                receiver(response -> response.setStatusCode(204).end())) {
            assertThat(post(receiver.url().replace("//", "//ann:p%40ss@") + "/h%2Fü?token=a+b"))
                    .isEmpty();
        }

        assertThat(posts.get(0).target()).isEqualTo("/h%2F%C3%BC?token=a+b");
        assertThat(posts.get(0).headers())
                .containsEntry("authorization", "Basic YW5uOnBAc3M=")
                .containsEntry("content-type", "application/json");
    }

    @Test
    void theJvmsProxyIsUsed() {
        try (Receiver receiver =
                        receiver(response -> response.setStatusCode(500).end());
                Receiver proxy = receiver(HttpServerResponse::end)) {
            assertThat(post(
                            receiver.url() + "/hook",
                            ProxySelector.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), proxy.port())),
                            LONG))
                    .isEmpty();
            assertThat(posts).map(Receiver.Post::target).containsExactly(receiver.url() + "/hook");
        }
    }

    @Test
    void aRedirectIsAFailure() {
        try (Receiver receiver = receiver(response ->
                response.setStatusCode(307).putHeader("Location", "/elsewhere").end())) {
            assertThat(post(receiver.url()).orElseThrow().detail()).contains("307", "not followed");
            assertThat(posts).hasSize(1);
        }
    }

    @Test
    void retryAfterMayBeSecondsOrADate() {
        Queue<String> headers = new ArrayDeque<>(
                List.of("120", DateFormatter.format(Date.from(Instant.now().plusSeconds(600))), "soon"));
        try (Receiver receiver = receiver(response -> response.setStatusCode(429)
                .putHeader("Retry-After", headers.remove())
                .end())) {
            assertThat(post(receiver.url()).orElseThrow().retryAfterSeconds()).isEqualTo(120);
            assertThat(post(receiver.url()).orElseThrow().retryAfterSeconds()).isBetween(500L, 601L);
            assertThat(post(receiver.url()).orElseThrow().retryAfterSeconds()).isNull();
        }
    }

    @Test
    void aCertificateThatTheJvmDoesNotTrustGetsNothing() {
        Certificates certificates = new Certificates(folder);
        HttpServerOptions tls = new HttpServerOptions()
                .setSsl(true)
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(certificates.certificate("server"))
                        .setKeyPath(certificates.key("server")));
        try (Receiver receiver = new Receiver(tls, (post, response) -> posts.add(post))) {
            assertThat(post(receiver.url().replace("http", "https"))
                            .orElseThrow()
                            .detail())
                    .contains("does not trust the receiver's certificate");
            assertThat(posts).isEmpty();
        }
    }

    @Test
    void aRefusedConnectionIsNamed() {
        assertThat(post("http://127.0.0.1:" + Ports.free()).orElseThrow().detail())
                .contains("Connection refused");
    }

    /** The receiver sends its start, and then its filler for as long as the connection takes it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    hangs             | ''                                            | 0     | no answer within
    trickles its head | HTTP/1.1 200 OK~Slow:                         | 1     | no answer within
    trickles its body | HTTP/1.1 200 OK~Content-Length: 99999~~       | 1     | accepted
    sends a gigabyte  | HTTP/1.1 200 OK~Content-Length: 1073741824~~  | 65536 | accepted
    refuses at length | HTTP/1.1 500 Oh~Content-Length: 1073741824~~  | 65536 | answered 500
    has an endless head | HTTP/1.1 200 OK~Long:                       | 65536 | no valid HTTP answer
    echoes the URL    | /?token=hunter2 is no answer~~                | 1     | no valid HTTP answer
    """)
    void aReceiverThatMisbehavesIsHungUpOn(String name, String start, int fillerBytes, String outcome)
            throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<Long> written = CompletableFuture.supplyAsync(
                    () -> misbehave(listener, start.replace("~", "\r\n"), fillerBytes),
                    work -> new Thread(work).start());

            Optional<DeliveryFailure> failure = post(
                    "http://127.0.0.1:" + listener.getLocalPort() + "/?token=hunter2",
                    DIRECT,
                    outcome.startsWith("no answer") ? SHORT : LONG);

            assertThat(failure.map(DeliveryFailure::detail).orElse("accepted"))
                    .contains(outcome)
                    .doesNotContainIgnoringCase("hunter2");
            assertThat(written).succeedsWithin(LONG.dividedBy(2)).matches(bytes -> bytes < 32 << 20);
        }
    }

    /** Answers with how much filler it had written when the sender hung up. */
    private static long misbehave(ServerSocket listener, String start, int fillerBytes) {
        long written = 0;
        try (Socket socket = listener.accept()) {
            socket.getInputStream().read();
            socket.getOutputStream().write(start.getBytes(UTF_8));
            while (fillerBytes > 0) {
                socket.getOutputStream().write("x".repeat(fillerBytes).getBytes(UTF_8));
                written += fillerBytes;
                LockSupport.parkNanos(fillerBytes == 1 ? 20_000_000 : 0);
            }
            socket.getInputStream().readAllBytes();
            return written;
        } catch (IOException hungUp) {
            return written;
        }
    }

    private Receiver receiver(Consumer<HttpServerResponse> answer) {
        return new Receiver((post, response) -> {
            posts.add(post);
            answer.accept(response);
        });
    }

    @Test
    void aFailureHasTheTimeOfTheClockThatNodesShare() {
        assertThat(post("http://127.0.0.1:" + Ports.free()).orElseThrow().at()).isEqualTo(SHARED_TIME);
    }

    private static Optional<DeliveryFailure> post(String url) {
        return post(url, DIRECT, LONG);
    }

    private static Optional<DeliveryFailure> post(String url, ProxySelector proxies, Duration timeout) {
        WebhookSettings webhook = Settings.parse(
                        "webhooks: {test: {url: '%s', secret: %s, previousSecret: %s}}"
                                .formatted(url, Receiver.SECRET, PREVIOUS),
                        Map.of("PLAUDIT_MYSQL_URL", "mysql://unused/unused"))
                .webhooks()
                .get(0);
        Promise<Optional<DeliveryFailure>> outcome = Promise.promise();
        VERTX.runOnContext(now -> new WebhookClient(VERTX, webhook, proxies, timeout, () -> SHARED_TIME)
                .post(DELIVERY)
                .onComplete(outcome));
        return outcome.future().await();
    }
}
