package dev.plaudit.internal.http.limits;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.timeout.IdleStateEvent;

/**
 * Tells a {@link ConnectionMeter} where requests begin and end, and keeps {@code http.idleTimeout} from closing a connection that
 * waits for an answer or carries a WebSocket. It follows the HTTP decoder in the pipeline.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failed write through its promise
final class HttpMessageTracker extends ChannelDuplexHandler {
    private final ConnectionMeter meter;
    private boolean checksFrames;

    /** The request that opened a WebSocket stays unanswered, since a 101 is no final status. */
    private int unanswered;

    HttpMessageTracker(ConnectionMeter meter) {
        this.meter = meter;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message == LastHttpContent.EMPTY_LAST_CONTENT) {
            meter.onBodyPart(true);
        } else if (message instanceof HttpRequest head) {
            unanswered++;
            meter.onHead();
            if (!checksFrames && head.headers().contains(HttpHeaderNames.UPGRADE)) {
                checksFrames = true;
                WebSocketChecks.installAfter(context, meter);
            }
        } else if (message instanceof HttpContent) {
            meter.onBodyPart(message instanceof LastHttpContent);
        }
        context.fireChannelRead(message);
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof LastHttpContent
                && !(message instanceof HttpResponse head
                        && head.status().codeClass() == HttpStatusClass.INFORMATIONAL)) {
            unanswered--;
        }
        context.write(message, promise);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (!(event instanceof IdleStateEvent) || unanswered <= 0) {
            context.fireUserEventTriggered(event);
        }
    }
}
