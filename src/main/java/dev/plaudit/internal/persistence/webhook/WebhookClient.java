package dev.plaudit.internal.persistence.webhook;

import static io.vertx.core.Future.failedFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.plaudit.config.Secret;
import dev.plaudit.config.Server;
import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.mysql.webhook.DeliveryFailure;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.Outage;
import dev.plaudit.model.Moment;
import io.netty.handler.codec.DateFormatter;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpClosedException;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import io.vertx.core.tracing.TracingPolicy;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Signs deliveries and posts them to one receiver, on connections of its own. Confined to one context. */
final class WebhookClient {
    static final Duration TIMEOUT = Duration.ofSeconds(15);

    /** An answer's body is read only so that the connection can be used again. Past these, the connection is closed instead. */
    private static final int MAX_BODY_BYTES = 64 << 10;

    private static final Duration BODY_TIMEOUT = Duration.ofSeconds(1);

    /** Below the 5 s after which Node.js and Apache close a connection, which would fail a delivery sent just then. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    private static final int MAX_DETAIL_CHARS = 200;

    private final WebhookSettings webhook;
    private final List<Webhook> signers;
    private final Duration timeout;
    private final Supplier<Moment> clock;
    private final HttpClient http;

    /** @param clock gives failures their time */
    WebhookClient(
            Vertx vertx, WebhookSettings webhook, ProxySelector proxies, Duration timeout, Supplier<Moment> clock) {
        this.clock = clock;
        this.webhook = webhook;
        this.signers = webhook.secrets().stream().map(WebhookClient::signer).toList();
        this.timeout = timeout;
        this.http = vertx.createHttpClient(new HttpClientOptions()
                .setDefaultHost(webhook.server().host())
                .setDefaultPort(webhook.server().port())
                .setSsl(webhook.server().scheme().equals("https"))
                .setProxyOptions(proxy(webhook.server(), proxies))
                .setConnectTimeout((int) timeout.toMillis())
                // Frees a connection whose receiver has stopped reading, which a close would wait for.
                .setIdleTimeout((int) timeout.toSeconds() + 1)
                .setKeepAliveTimeout(KEEP_ALIVE_SECONDS)
                .setMaxHeaderSize(32 << 10)
                // A span would hold the URL.
                .setTracingPolicy(TracingPolicy.IGNORE));
    }

    /** Never fails, and answers with nothing if the receiver has accepted the delivery. */
    Future<Optional<DeliveryFailure>> post(WebhookDelivery delivery) {
        Deadline deadline = Deadline.after(timeout);
        Future<HttpClientRequest> opened = Futures.attempt(() -> http.request(request(delivery)));
        Future<HttpClientResponse> late = failedFuture(new TimeoutException());
        Future<HttpClientResponse> answered = opened.compose(request -> {
            // The request fails too. Left to itself, Vert.x would log the error's own words.
            request.connection().exceptionHandler(ignored -> {});
            return deadline.hasPassed() ? late : request.send(delivery.body());
        });
        return Futures.within(timeout, answered, late)
                .onFailure(failure ->
                        opened.onSuccess(request -> request.connection().close()))
                .compose(response -> discardBody(response).map(judge(response)))
                .otherwise(failure -> Optional.of(explain(failure)));
    }

    private RequestOptions request(WebhookDelivery delivery) {
        long now = Instant.now().getEpochSecond();
        RequestOptions request = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setURI(webhook.target().reveal())
                .putHeader("Content-Type", "application/json")
                .putHeader("User-Agent", "Plaudit")
                .putHeader("webhook-id", delivery.id())
                .putHeader("webhook-timestamp", Long.toString(now))
                .putHeader(
                        "webhook-signature",
                        signers.stream()
                                .map(signer -> sign(signer, delivery, now))
                                .collect(Collectors.joining(" ")));
        String login =
                webhook.server().user() + ":" + webhook.server().password().reveal();
        return login.equals(":")
                ? request
                : request.putHeader(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    private static Future<Void> discardBody(HttpClientResponse response) {
        Promise<Void> read = Promise.promise();
        AtomicLong bytes = new AtomicLong();
        response.end().onComplete(read::tryComplete, read::tryFail);
        response.exceptionHandler(read::tryFail).handler(chunk -> {
            if (bytes.addAndGet(chunk.length()) > MAX_BODY_BYTES) {
                read.tryFail("too long");
            }
        });
        return Futures.within(BODY_TIMEOUT, read.future(), failedFuture("too slow"))
                .onFailure(unread -> response.request().connection().close())
                .otherwiseEmpty();
    }

    private Optional<DeliveryFailure> judge(HttpClientResponse response) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return Optional.empty();
        }
        String detail =
                "the receiver answered " + status + (status / 100 == 3 ? ", and redirects are not followed" : "");
        return Optional.of(new DeliveryFailure(
                FailureKind.REFUSING, detail, clock.get(), retryAfterSeconds(response.getHeader("Retry-After"))));
    }

    /** The header is a number of seconds, or a date. */
    private static @Nullable Long retryAfterSeconds(@Nullable String header) {
        if (header == null) {
            return null;
        }
        if (header.matches("\\d{1,18}")) {
            return Long.parseLong(header);
        }
        return Optional.ofNullable(DateFormatter.parseHttpDate(header))
                .map(date -> Duration.between(Instant.now(), date.toInstant()).toSeconds() + 1)
                .orElse(null);
    }

    private DeliveryFailure explain(Throwable failure) {
        if (failure instanceof TimeoutException) {
            return failure(FailureKind.BUSY, "no answer within " + timeout.toSeconds() + " s");
        }
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        Throwable root = causes.get(causes.size() - 1);
        if (causes.stream().anyMatch(GeneralSecurityException.class::isInstance)) {
            return failure(
                    FailureKind.REFUSING,
                    "the JVM does not trust the receiver's certificate: " + Outage.describe(root));
        }
        if (failure instanceof HttpClosedException) {
            return failure(FailureKind.AWAY, "the receiver closed the connection");
        }
        // Any other error may quote what the receiver sent, and that may quote the URL.
        boolean isOfNetwork = failure instanceof SocketException
                || failure instanceof UnknownHostException
                || failure instanceof SSLHandshakeException;
        return failure(
                FailureKind.AWAY,
                isOfNetwork
                        ? Outage.describe(failure)
                        : "no valid HTTP answer: " + root.getClass().getSimpleName());
    }

    private DeliveryFailure failure(FailureKind kind, String detail) {
        return new DeliveryFailure(
                kind, detail.substring(0, Math.min(detail.length(), MAX_DETAIL_CHARS)), clock.get(), null);
    }

    /** Vert.x does not read the JVM's proxy settings by itself. */
    private static @Nullable ProxyOptions proxy(Server receiver, ProxySelector proxies) {
        Proxy proxy = proxies.select(URI.create(receiver.scheme() + "://" + receiver.address()))
                .get(0);
        return proxy.address() instanceof InetSocketAddress address
                ? new ProxyOptions()
                        .setType(proxy.type() == Proxy.Type.SOCKS ? ProxyType.SOCKS5 : ProxyType.HTTP)
                        .setHost(address.getHostString())
                        .setPort(address.getPort())
                : null;
    }

    private static Webhook signer(Secret secret) {
        try {
            return new Webhook(secret.reveal());
        } catch (EmptyWebhookSecretException refusedBySettings) {
            throw new IllegalStateException(refusedBySettings);
        }
    }

    private static String sign(Webhook signer, WebhookDelivery delivery, long timestamp) {
        try {
            return signer.sign(delivery.id(), timestamp, delivery.body());
        } catch (WebhookSigningException noHmacInThisJvm) {
            throw new IllegalStateException(noHmacInThisJvm);
        }
    }
}
