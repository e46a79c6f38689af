package dev.plaudit.internal.http.limits;

import dev.plaudit.internal.http.json.JsonBodies;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.Utf8FrameValidator;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;

/**
 * Closes a WebSocket with the code that RFC 6455 gives: 1007 for invalid UTF-8, 1009 for a message that is too large.
 * Vert.x would turn the first into U+FFFD, and close with 1000 for the second.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the connection closes whether or not a write succeeds
final class WebSocketChecks extends ChannelDuplexHandler {
    /** Closing while the client still sends would reset the connection, and it would never see the code. */
    private static final int CLOSING_SECONDS = 2;

    private static final int CONTROL_HEADER_BYTES = 6;

    private final ConnectionMeter meter;
    private boolean closing;

    private WebSocketChecks(ConnectionMeter meter) {
        this.meter = meter;
    }

    static void installAfter(ChannelHandlerContext previous, ConnectionMeter meter) {
        previous.pipeline()
                .addAfter(previous.name(), "utf8", new Utf8FrameValidator(false))
                .addAfter("utf8", "messages", new WebSocketFrameAggregator(JsonBodies.MAX_BYTES))
                .addAfter("messages", null, new WebSocketChecks(meter));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (closing) {
            ReferenceCountUtil.release(message);
            if (message instanceof CloseWebSocketFrame) {
                context.close();
            }
            return;
        }
        if (message instanceof TextWebSocketFrame || message instanceof BinaryWebSocketFrame) {
            meter.onWebSocketMessage();
        } else if (message instanceof WebSocketFrame control) {
            meter.onControlFrame(CONTROL_HEADER_BYTES + control.content().readableBytes());
        }
        context.fireChannelRead(message);
    }

    /** Nothing may follow a close frame. */
    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (closing) {
            ReferenceCountUtil.release(message);
            promise.trySuccess();
        } else {
            context.write(message, promise);
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (failure instanceof CorruptedWebSocketFrameException corrupted) {
            close(context, corrupted.closeStatus());
        } else if (failure instanceof TooLongFrameException) {
            close(context, WebSocketCloseStatus.MESSAGE_TOO_BIG);
        } else if (!closing) {
            context.fireExceptionCaught(failure);
        }
    }

    private void close(ChannelHandlerContext context, WebSocketCloseStatus status) {
        if (!closing) {
            closing = true;
            String reason = status.equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
                    ? "a message must be at most 1 MiB"
                    : status.equals(WebSocketCloseStatus.INVALID_PAYLOAD_DATA)
                            ? "a message must be valid UTF-8"
                            : status.reasonText();
            context.writeAndFlush(new CloseWebSocketFrame(status, reason));
            context.executor().schedule(() -> context.close(), CLOSING_SECONDS, TimeUnit.SECONDS);
        }
    }
}
