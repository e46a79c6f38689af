package dev.plaudit.testing.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import io.vertx.core.buffer.Buffer;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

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

    /** A connection that has sent the head of a request, with a body of that length still to come. */
    public static Socket upload(int port, String line, @Nullable String token, int length) throws IOException {
        Socket socket = connect(port);
        String head = line + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: " + length + "\r\n"
                + (token == null ? "" : "Authorization: Bearer " + token + "\r\n");
        socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
        return socket;
    }

    /** A WebSocket that reads only when the test does. */
    public static Socket webSocket(int port, String path) throws IOException {
        Socket socket = connect(port);
        String handshake =
                "GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                        + "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
        socket.getOutputStream().write(handshake.getBytes(UTF_8));
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0) {
            head.append((char) new DataInputStream(socket.getInputStream()).readUnsignedByte());
        }
        return socket;
    }

    /** Its receive buffer is small, so that unread answers soon stay in the server. */
    public static Socket connect(int port) throws IOException {
        Socket socket = new Socket();
        socket.setReceiveBufferSize(16 << 10);
        socket.setSoTimeout(20_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        return socket;
    }

    public static byte[] frame(int opcode, String text) {
        return frame(opcode, true, text.getBytes(UTF_8));
    }

    /** A client's frame, under a mask of zeros. */
    public static byte[] frame(int opcode, boolean last, byte[] payload) {
        Buffer frame = Buffer.buffer().appendUnsignedByte((short) ((last ? 0x80 : 0) | opcode));
        if (payload.length < 126) {
            frame.appendUnsignedByte((short) (0x80 | payload.length));
        } else if (payload.length < 1 << 16) {
            frame.appendUnsignedByte((short) 0xfe).appendUnsignedShort(payload.length);
        } else {
            frame.appendUnsignedByte((short) 0xff).appendLong(payload.length);
        }
        return frame.appendInt(0).appendBytes(payload).getBytes();
    }

    /** Skips the server's frames up to its close frame. */
    public static int closeCode(Socket socket) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        while (true) {
            int opcode = in.readUnsignedByte() & 0x0f;
            int length = in.readUnsignedByte();
            if (opcode == 8) {
                return in.readUnsignedShort();
            }
            in.skipNBytes(length == 126 ? in.readUnsignedShort() : length == 127 ? in.readLong() : length);
        }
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
