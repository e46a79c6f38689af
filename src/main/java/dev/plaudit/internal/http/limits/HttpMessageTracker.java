package dev.plaudit.internal.http.limits;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.LastHttpContent;

/** Tells a {@link ConnectionMeter} where requests begin and end. It follows the HTTP decoder in the pipeline. */
final class HttpMessageTracker extends ChannelInboundHandlerAdapter {
    private final ConnectionMeter meter;
    private boolean checksFrames;

    HttpMessageTracker(ConnectionMeter meter) {
        this.meter = meter;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message == LastHttpContent.EMPTY_LAST_CONTENT) {
            meter.onBodyPart(true);
        } else if (message instanceof HttpRequest head) {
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
}
