package dev.plaudit.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.RawHttp;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Invalid UTF-8 and oversized messages, on every transport. Each char of a message is sent as one byte. */
class MalformedMessagesTest {
    private static final String LIVE = "/v1/live";
    private static final String SOCKJS = "/eventbus/0/session/websocket";
    static final List<String> WEB_SOCKETS = List.of(LIVE, SOCKJS, "/eventbus/websocket");
    private static final String OVERLONG_SLASH = "\u00c0\u00af";
    private static final int TCP_PORT = Ports.free();

    @AutoClose
    private static final TestService SERVICE =
            TestService.start(Tokens.settings("") + "bridges: {sockjs: true, tcpPort: " + TCP_PORT + "}");

    @ParameterizedTest
    @FieldSource("WEB_SOCKETS")
    void invalidUtf8ClosesWith1007AndRecordsNothing(String path) throws IOException {
        try (Socket socket = open(path)) {
            socket.getOutputStream().write(RawHttp.frame(1, true, like(path, "\u00ff")));

            assertThat(RawHttp.closeCode(socket)).isEqualTo(1007);
        }
        assertThat(SERVICE.api().count("post", "\ufffd")).isZero();
    }

    @ParameterizedTest
    @FieldSource("WEB_SOCKETS")
    void aCharacterMayBeSplitBetweenFrames(String path) throws IOException {
        byte[] message = like(path, "\u00c3\u00a9");
        int split = new String(message, ISO_8859_1).indexOf('\u00a9');
        try (Socket socket = open(path)) {
            socket.getOutputStream().write(RawHttp.frame(1, false, Arrays.copyOf(message, split)));
            socket.getOutputStream().write(RawHttp.frame(0, true, Arrays.copyOfRange(message, split, message.length)));

            RawHttp.readUntil(socket, "likedAt");
        }
        assertThat(SERVICE.api().count("post", "é")).isOne();
    }

    @ParameterizedTest
    @FieldSource("WEB_SOCKETS")
    void anOversizedFrameClosesWith1009(String path) throws IOException {
        try (Socket socket = open(path)) {
            socket.getOutputStream().write(RawHttp.frame(1, true, new byte[JsonBodies.MAX_BYTES + 1]));

            assertThat(RawHttp.closeCode(socket)).isEqualTo(1009);
        }
    }

    @ParameterizedTest
    @FieldSource("WEB_SOCKETS")
    void anOversizedMessageOfLegalFramesClosesWith1009(String path) throws IOException {
        try (Socket socket = open(path)) {
            socket.getOutputStream().write(RawHttp.frame(1, false, new byte[JsonBodies.MAX_BYTES]));
            socket.getOutputStream().write(RawHttp.frame(0, true, new byte[1]));

            assertThat(RawHttp.closeCode(socket)).isEqualTo(1009);
        }
    }

    @ParameterizedTest
    @CsvSource({", 401", "junk, 401", Tokens.READ_KEY + ", 403"})
    void aCallerWhoMayNotWriteIsRefusedBeforeItsBodyIsRead(String key, int status) throws IOException {
        try (Socket socket = RawHttp.upload(SERVICE.port(), "POST /v1/batch", key, 1000)) {
            RawHttp.readUntil(socket, "HTTP/1.1 " + status);
        }
    }

    @Test
    void aChunkedBodyHasTheSameLimitAsAnyOther() throws IOException {
        for (int length : List.of(JsonBodies.MAX_BYTES, JsonBodies.MAX_BYTES + 1)) {
            try (Socket socket = RawHttp.connect(SERVICE.port())) {
                String request = """
                        PUT /v1/resources/post/chunked/likes/me HTTP/1.1
                        Host: 127.0.0.1
                        Authorization: Bearer %s
                        Transfer-Encoding: chunked

                        %x
                        {%s}
                        0

                        """.formatted(Tokens.API_KEY, length, " ".repeat(length - 2));
                socket.getOutputStream().write(request.replace("\n", "\r\n").getBytes(ISO_8859_1));

                RawHttp.readUntil(socket, length > JsonBodies.MAX_BYTES ? " 413 " : " 200 ");
            }
        }
    }

    @Test
    void anOverlongEncodingIsRefusedInABodyAndInATcpFrame() throws IOException {
        byte[] body = ("{\"owner\": \"" + OVERLONG_SLASH + "\"}").getBytes(ISO_8859_1);
        byte[] frame = like("tcp", OVERLONG_SLASH);
        try (Socket rest =
                        RawHttp.upload(SERVICE.port(), "PUT /v1/resources/post/1/owner", Tokens.API_KEY, body.length);
                Socket tcp = RawHttp.connect(TCP_PORT)) {
            rest.getOutputStream().write(body);
            tcp.getOutputStream()
                    .write(Buffer.buffer()
                            .appendInt(frame.length)
                            .appendBytes(frame)
                            .getBytes());

            RawHttp.readUntil(rest, "in UTF-8");
            RawHttp.readUntil(tcp, "in UTF-8");
        }
    }

    private static Socket open(String path) throws IOException {
        Socket socket = RawHttp.webSocket(SERVICE.port(), path);
        if (path.equals(LIVE)) {
            socket.getOutputStream()
                    .write(RawHttp.frame(1, LiveClient.auth(Tokens.API_KEY).encode()));
        }
        return socket;
    }

    private static byte[] like(String path, String id) {
        String fields = "'type': 'post', 'id': '" + id + "', 'user': 'me'";
        String json = (path.equals(LIVE)
                        ? "{'op': 'like', " + fields + "}"
                        : "{'type': 'send', 'address': 'plaudit.likes', 'replyAddress': 'reply',"
                                + " 'headers': {'action': 'like', 'authorization': 'Bearer " + Tokens.API_KEY
                                + "'}, 'body': {" + fields + "}}")
                .replace('\'', '"');
        return (path.equals(SOCKJS) ? JsonArray.of(json).encode() : json).getBytes(ISO_8859_1);
    }
}
