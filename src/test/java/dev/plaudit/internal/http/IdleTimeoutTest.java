package dev.plaudit.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.RawHttp;
import java.io.IOException;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class IdleTimeoutTest {
    @Test
    void anIdleConnectionIsClosedButNotALongPollOrAQuietSocket() throws IOException {
        try (TestService service = TestService.start("http: {idleTimeout: 1s}");
                Socket silent = RawHttp.connect(service.port());
                Socket quiet = RawHttp.webSocket(service.port(), "/v1/live");
                Socket page = RawHttp.upload(service.port(), "GET /widget.js", null, 0);
                Socket poll = RawHttp.upload(service.port(), "GET /v1/events?after=now&wait=2", null, 0)) {
            assertThat(untilClosed(silent)).isEmpty();
            assertThat(untilClosed(page)).startsWith("HTTP/1.1 200");
            assertThat(untilClosed(poll)).startsWith("HTTP/1.1 200").contains("\"items\":[]");

            quiet.getOutputStream().write(RawHttp.frame(1, "{\"op\":\"ping\"}"));
            RawHttp.readUntil(quiet, "reply");
        }
    }

    private static String untilClosed(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
}
