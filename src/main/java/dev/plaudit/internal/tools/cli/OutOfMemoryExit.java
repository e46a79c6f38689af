package dev.plaudit.internal.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/**
 * Ends the process when it runs out of memory, so that a supervisor restarts it. The JVM's own flag for this cannot be
 * set from a jar, and Netty and Vert.x catch the error and carry on, so it is watched for in three places: when it ends
 * a thread, when it is logged, and when a small reserve can no longer be allocated.
 */
final class OutOfMemoryExit {
    /** The same as with -XX:+ExitOnOutOfMemoryError. */
    static final int STATUS = 3;

    private static final int RESERVE_BLOCKS = 32;
    private static final int BLOCK_BYTES = 64 * 1024;
    private static final int MAX_CAUSES = 10;

    /** Ready beforehand, since nothing can be allocated when it is needed. */
    private static final byte[] MESSAGE =
            "plaudit: out of memory, so exiting. -Xmx sets the heap's size.\n".getBytes(UTF_8);

    private OutOfMemoryExit() {}

    /** Only for a process that is Plaudit's own, never for an application that embeds it. */
    static void install() {
        prepareExit();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            exitIfOutOfMemory(failure);
            LoggerFactory.getLogger(OutOfMemoryExit.class).error("Thread {} ended", thread.getName(), failure);
        });
        ((LoggerContext) LoggerFactory.getILoggerFactory()).addTurboFilter(new LoggedErrorFilter());
        Thread watcher = new Thread(OutOfMemoryExit::keepReserve, "plaudit-memory-reserve");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Resolving a class takes heap, so every class that the exit needs is used once now. */
    private static void prepareExit() {
        exitIfOutOfMemory(new IllegalStateException());
        System.err.write(MESSAGE, 0, 0);
        Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
    }

    /** The JVM drops every soft reference before it throws the error. If the heap is still full then, so does this. */
    private static void keepReserve() {
        ReferenceQueue<byte[][]> dropped = new ReferenceQueue<>();
        try {
            while (true) {
                Reference<byte[][]> reserve = new SoftReference<>(new byte[RESERVE_BLOCKS][BLOCK_BYTES], dropped);
                try {
                    dropped.remove();
                } finally {
                    Reference.reachabilityFence(reserve);
                }
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Halts, as a crash would: shutdown hooks need memory, and the journal holds every acknowledged change. */
    static void exitIfOutOfMemory(@Nullable Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                try {
                    System.err.write(MESSAGE, 0, MESSAGE.length);
                } finally {
                    Runtime.getRuntime().halt(STATUS);
                }
            }
        }
    }

    /** Sees every call of a logger, also of one that is turned off. */
    private static final class LoggedErrorFilter extends TurboFilter {
        @Override
        public FilterReply decide(
                Marker marker,
                Logger logger,
                Level level,
                String format,
                Object @Nullable [] arguments,
                @Nullable Throwable failure) {
            exitIfOutOfMemory(failure);
            if (arguments != null
                    && arguments.length > 0
                    && arguments[arguments.length - 1] instanceof Throwable last) {
                exitIfOutOfMemory(last);
            }
            return FilterReply.NEUTRAL;
        }
    }
}
