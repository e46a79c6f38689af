package dev.plaudit.testing.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** For requests that a well-behaved client would mend or refuse to send. */
public final class RawHttp {
    private RawHttp() {}

    /** The whole response. Each char is sent as one byte. */
    public static String exchange(TestService service, String line, String host) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
            socket.setSoTimeout(20_000);
            String request = line + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** A WebSocket that reads only when the test does, and has little room to receive into. */
    public static Socket webSocket(TestService service, String path) throws IOException {
        Socket socket = narrow(service.port());
        String handshake =
                "GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                        + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
        socket.getOutputStream().write(handshake.getBytes(UTF_8));
        readUntil(socket, "\r\n\r\n");
        return socket;
    }

    public static Socket narrow(int port) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(16 << 10);
        socket.setSoTimeout(20_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        return socket;
    }

    /** A client's frame, under a mask of zeros. */
    public static byte[] frame(int opcode, String text) {
        Buffer payload = Buffer.buffer(text);
        Buffer frame = Buffer.buffer().appendUnsignedByte((short) (0x80 | opcode));
        if (payload.length() < 126) {
            frame.appendUnsignedByte((short) (0x80 | payload.length()));
        } else {
            frame.appendUnsignedByte((short) 0xfe).appendUnsignedShort(payload.length());
        }
        return frame.appendInt(0).appendBuffer(payload).getBytes();
    }

    /** Fails if the stream ends first. It may read past the text. */
    public static void readUntil(Socket socket, String text) throws IOException {
        byte[] chunk = new byte[64 << 10];
        String recent = "";
        while (!recent.contains(text)) {
            int length = socket.getInputStream().read(chunk);
            assertThat(length).as("bytes before %s", text).isPositive();
            recent = recent.substring(Math.max(0, recent.length() - text.length()))
                    + new String(chunk, 0, length, StandardCharsets.ISO_8859_1);
        }
    }
}
