package dev.plaudit.internal.http.assets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the files are served. What they do in a browser is tested in {@code src/test/browser}. */
class PagesTest {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static Vertx vertx;
    private static int port;

    @BeforeAll
    static void start() {
        vertx = Vertx.vertx();
        Router router = Router.router(vertx);
        Pages.mount(router);
        port = vertx.createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .await()
                .actualPort();
    }

    @AfterAll
    static void stop() {
        vertx.close().await();
    }

    @Test
    void theButtonIsOneScriptOfUnderSixteenKibibytesGzipped() throws Exception {
        HttpResponse<byte[]> gzipped = send(request("/widget.js").header("Accept-Encoding", "gzip, br"));
        byte[] script = new GZIPInputStream(new ByteArrayInputStream(gzipped.body())).readAllBytes();

        assertThat(gzipped.body()).hasSizeLessThan(16 * 1024);
        assertThat(gzipped.headers().allValues("Content-Encoding")).containsExactly("gzip");
        assertThat(script).isEqualTo(send(request("/widget.js")).body());
        assertThat(new String(script, UTF_8))
                .contains("customElements.define(\"plaudit-like\"", "刚刚", "--plaudit-accent")
                .doesNotContainPattern("(?m)^(import|export) ");
    }

    @ParameterizedTest
    @CsvSource({
        "/, text/html",
        "/docs, text/html",
        "/widget.js, text/javascript",
        "/assets/page.css, text/css",
        "/assets/console/pages/subject.js, text/javascript",
        "/assets/uplot.js, text/javascript",
        "/assets/icon.svg, image/svg+xml",
        "/assets/swagger-ui-bundle.js, text/javascript"
    })
    void aFileComesWithItsTypeAndAStrictPolicy(String path, String type) throws Exception {
        HttpResponse<byte[]> answer = send(request(path));

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.headers().allValues("Content-Type")).containsExactly(type + "; charset=utf-8");
        assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'; script-src 'self';")
                .doesNotContain("unsafe");
    }

    @Test
    void aFileThatTheBrowserHasIsNotSentAgain() throws Exception {
        String etag = send(request("/")).headers().firstValue("ETag").orElseThrow();

        assertThat(send(request("/").header("If-None-Match", etag)).statusCode())
                .isEqualTo(304);
        assertThat(send(request("/docs").header("If-None-Match", etag)).statusCode())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/assets/missing.js", "/assets/", "/api.d.ts", "/assets/..%2Fwidget%2Fmain.js"})
    void nothingElseInTheJarIsServed(String path) throws Exception {
        assertThat(send(request(path)).statusCode()).isEqualTo(404);
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    private static HttpResponse<byte[]> send(HttpRequest.Builder request) throws Exception {
        return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }
}
