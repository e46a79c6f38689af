package dev.plaudit.internal.runtime.telemetry;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.Node;
import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.internal.VertxInternal;
import io.vertx.core.json.JsonObject;
import io.vertx.tracing.opentelemetry.OpenTelemetryTracingFactory;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TracingTest {
    private static final String CALLERS_SPAN = "00f067aa0ba902b7";
    private static final InMemorySpanExporter SPANS = InMemorySpanExporter.create();

    @AutoClose
    private static final Node NODE = Node.start(
            Settings.parse(
                    "flush: {interval: 1h}",
                    TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase())),
            new OpenTelemetryTracingFactory(OpenTelemetrySdk.builder()
                    .setTracerProvider(SdkTracerProvider.builder()
                            .addSpanProcessor(SimpleSpanProcessor.create(SPANS))
                            .build())
                    .setPropagators(ContextPropagators.create(W3CTraceContextPropagator.getInstance()))
                    .build()));

    private static final Client API = new Client(NODE.port(), null);

    /** It is first, so that no flush is under way and the like has to wait for one. */
    @Test
    @Order(1)
    void aLikeIsFollowedFromItsCallerOverTheBusToBothStores() {
        String trace = traced("PUT", "/v1/resources/post/private-post/likes/private-user?durable=true", "{}");

        String handled = "PUT /v1/resources/{type}/{id}/likes/{user} > bus send > handle WriteCommand > ";
        assertThat(paths(trace))
                .contains(handled + "redis commit", handled + "mysql load_entries", handled + "wait for the flush");
        assertThat(spansOf(trace).toString()).doesNotContain("private-");
    }

    @Test
    void aListShowsItsStatements() {
        String trace = traced("GET", "/v1/users/private-user/likes", null);

        assertThat(spansOf(trace).toString()).contains("FROM plaudit_likes").doesNotContain("private-");
    }

    @Test
    void requestsThatShareCallsEachKeepTheirOwnSpans() {
        List<CompletableFuture<String>> calls = IntStream.range(0, 24)
                .mapToObj(n -> CompletableFuture.supplyAsync(
                        () -> traced("PUT", "/v1/resources/post/shared-" + n % 3 + "/likes/u" + n % 12, null),
                        call -> new Thread(call).start()))
                .toList();

        for (CompletableFuture<String> call : calls) {
            List<String> names =
                    spansOf(call.join()).stream().map(SpanData::getName).toList();
            long loads = names.stream().filter("mysql load_entries"::equals).count();
            assertThat(names).containsOnlyOnce("bus send", "handle WriteCommand");
            assertThat(names).filteredOn("redis commit"::equals).hasSize((int) loads + 1);
        }
    }

    @Test
    void theBusGoesOnWithItsCallersTrace() {
        String trace = newTraceId();
        DeliveryOptions options =
                new DeliveryOptions().addHeader("action", "summary").addHeader("traceparent", parent(trace));

        NODE.vertx()
                .eventBus()
                .request(Addresses.LIKES, JsonObject.of("type", "post", "id", "bus"), options)
                .await();

        assertThat(spansOf(trace)).map(SpanData::getName).contains("handle SummaryQuery", "redis read_entries");
    }

    @Test
    void aSocketsOpStartsATrace() {
        try (LiveClient socket = new LiveClient(NODE.port(), "X-Request-Id", "socket")) {
            socket.ok(Client.op("like", "post", "socket", "ann"));
        }

        awaiting("the op's span ends")
                .untilAsserted(() -> assertThat(SPANS.getFinishedSpanItems())
                        .filteredOn(span -> span.getName().equals("socket like"))
                        .flatMap(span -> paths(span.getTraceId()))
                        .contains("socket like > bus send > handle WriteCommand > redis commit"));
    }

    @Test
    void withNoTracerVertxHasNoneEither() {
        try (TestService plain = TestService.start("")) {
            assertThat(((VertxInternal) plain.vertx()).tracer()).isNull();
        }
    }

    private static String traced(String method, String path, String body) {
        String trace = newTraceId();
        API.call(method, path, body, "traceparent", parent(trace)).ok();
        return trace;
    }

    /** Each span's name, after those of its ancestors. */
    private static List<String> paths(String trace) {
        List<SpanData> spans = spansOf(trace);
        return spans.stream().map(span -> path(span, spans)).toList();
    }

    private static String path(SpanData span, List<SpanData> all) {
        return all.stream()
                .filter(other -> other.getSpanId().equals(span.getParentSpanId()))
                .findFirst()
                .map(parent -> path(parent, all) + " > " + span.getName())
                .orElse(span.getName());
    }

    private static List<SpanData> spansOf(String trace) {
        return SPANS.getFinishedSpanItems().stream()
                .filter(span -> span.getTraceId().equals(trace))
                .toList();
    }

    private static String parent(String trace) {
        return "00-" + trace + "-" + CALLERS_SPAN + "-01";
    }

    private static String newTraceId() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
