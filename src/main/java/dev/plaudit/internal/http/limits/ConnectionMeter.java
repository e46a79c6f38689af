package dev.plaudit.internal.http.limits;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.channel.MaxMessagesRecvByteBufAllocator;
import io.netty.util.AttributeKey;
import io.vertx.core.Future;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.NetSocket;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Measures what one connection buffers, for its {@link BufferBudget}: the message that is still arriving, those that wait
 * their turn, and the answers that the client has not read. Vert.x tells none of these, so this is a Netty handler, the first of the pipeline, which only the internal {@link ConnectionBase} leads to. It also knows when each waiting message arrived.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failed write through its promise
public final class ConnectionMeter extends ChannelDuplexHandler {
    private static final AttributeKey<ConnectionMeter> KEY = AttributeKey.valueOf(ConnectionMeter.class, "meter");

    /** About what a queued message takes besides its bytes. */
    public static final int OVERHEAD_BYTES = 256;

    private record Arrival(long nanos, long bytes) {}

    private final BufferBudget budget;
    private final Channel channel;
    private final Deque<Arrival> waiting = new ArrayDeque<>(2);
    private Arrival current = new Arrival(0, 0);
    private long unfinishedBytes;
    private long queuedBytes;
    private long unsentBytes;
    private boolean inBody;
    private boolean queuesFrames;
    private boolean progressed;
    private boolean reported;

    ConnectionMeter(BufferBudget budget, Channel channel) {
        this.budget = budget;
        this.channel = channel;
        channel.attr(KEY).set(this);
        // A connection that is closed for the budget keeps its bytes until the event loop has read all others that are
        // ready.
        // So each gets one read of at most 64 KB in a turn, where Netty would give it sixteen.
        if (channel.config().getRecvByteBufAllocator() instanceof MaxMessagesRecvByteBufAllocator reads) {
            reads.maxMessagesPerRead(1);
        }
    }

    public static void install(BufferBudget budget, HttpConnection connection) {
        ChannelHandlerContext vertxHandler = ((ConnectionBase) connection).channelHandlerContext();
        ConnectionMeter meter = new ConnectionMeter(budget, vertxHandler.channel());
        vertxHandler.pipeline().addFirst(meter).addBefore(vertxHandler.name(), null, new HttpMessageTracker(meter));
    }

    /** The caller says where each message ends, with {@link #endMessage}. */
    public static ConnectionMeter install(BufferBudget budget, NetSocket socket) {
        ConnectionMeter meter = new ConnectionMeter(budget, ((ConnectionBase) socket).channel());
        meter.channel.pipeline().addFirst(meter);
        return meter;
    }

    public static ConnectionMeter of(HttpServerRequest request) {
        return ((ConnectionBase) request.connection()).channel().attr(KEY).get();
    }

    /** The oldest waiting request or WebSocket message has its turn. */
    public void takeNext() {
        current = waiting.remove();
        queuedBytes -= current.bytes;
        progressed = true;
    }

    /** The request that was taken last must wait after all, and its body is buffered until the next {@link #takeNext}. */
    public void putBack() {
        waiting.addFirst(current);
        queuedBytes += current.bytes;
    }

    /** When the message that was taken last arrived, by {@link System#nanoTime}. */
    public long arrivedNanos() {
        return current.nanos;
    }

    /** From now on each WebSocket message waits for a {@link #takeNext}, as each request does. */
    public void queueFrames() {
        queuesFrames = true;
    }

    /** Counts bytes that Netty does not see: a message while it is handled, or a write while Vert.x queues it. */
    public void countUntil(int bytes, Future<?> done) {
        if (!done.isComplete()) {
            queuedBytes += bytes + OVERHEAD_BYTES;
            report();
            done.onComplete(outcome -> {
                queuedBytes -= bytes + OVERHEAD_BYTES;
                progressed = true;
                report();
            });
        }
    }

    /** What has been read so far was handed on. */
    public void endMessage() {
        unfinishedBytes = 0;
        progressed = true;
    }

    void onHead() {
        inBody = true;
        enqueue(System.nanoTime(), OVERHEAD_BYTES);
    }

    /** The body of a request that has had its turn is either dropped or counted by the {@link BodyBudget}. */
    void onBodyPart(boolean isLast) {
        inBody = !isLast;
        progressed |= isLast;
        if (waiting.isEmpty()) {
            unfinishedBytes = 0;
        } else {
            Arrival request = waiting.removeLast();
            queuedBytes -= request.bytes;
            enqueue(request.nanos, request.bytes);
        }
    }

    void onWebSocketMessage() {
        if (queuesFrames) {
            enqueue(System.nanoTime(), OVERHEAD_BYTES);
        }
        endMessage();
    }

    /** It may come between the frames of an unfinished message, which stays counted. */
    void onControlFrame(int bytes) {
        unfinishedBytes = Math.max(0, unfinishedBytes - bytes);
    }

    /** False if it is the node that keeps the client waiting. */
    boolean isWaitingForClient() {
        return unsentBytes > 0 || (channel.config().isAutoRead() && (inBody || unfinishedBytes > 0));
    }

    /** Vert.x's own close would wait for the client to read what is queued. */
    void abort() {
        ChannelHandlerContext first = channel.pipeline().context(this);
        if (first != null) {
            first.close();
        }
    }

    void report() {
        ChannelOutboundBuffer output = channel.unsafe().outboundBuffer();
        long unsent = output == null ? 0 : output.totalPendingWriteBytes() - output.currentProgress();
        progressed |= unsent < unsentBytes;
        unsentBytes = unsent;
        long buffered = unfinishedBytes + queuedBytes + unsent;
        if ((buffered > 0 || inBody) && output != null) {
            reported = true;
            budget.update(this, buffered, progressed);
        } else if (reported) {
            reported = false;
            budget.remove(this);
        }
        progressed = false;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        unfinishedBytes += ((ByteBuf) bytes).readableBytes();
        context.fireChannelRead(bytes);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
        report();
    }

    @Override
    public void write(ChannelHandlerContext context, Object bytes, ChannelPromise promise) {
        context.write(bytes, promise);
        if (!channel.isWritable()) {
            report();
        }
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        context.flush();
        report();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        report();
        context.fireChannelInactive();
    }

    private void enqueue(long arrivedNanos, long bytesSoFar) {
        waiting.add(new Arrival(arrivedNanos, bytesSoFar + unfinishedBytes));
        queuedBytes += bytesSoFar + unfinishedBytes;
        unfinishedBytes = 0;
    }
}
