package dev.plaudit.internal.http.log;

import dev.plaudit.config.NamedKey;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.runtime.status.Outage;
import dev.plaudit.model.Problem;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Logs requests with their ids: all of them with {@code logging.access}, and otherwise each 500, and one 503 a second. A
 * line has the route's template, so no user's id reaches the log. A thread of its own writes the lines, so that a slow
 * reader of the log holds up no event loop. Safe for any thread.
 */
public final class RequestLog {
    /** In place of the template, for a request that matched no route. */
    public static final String NO_ROUTE = "-";

    private static final Logger LOG = LoggerFactory.getLogger("dev.plaudit.access");
    private static final int MAX_QUEUED_LINES = 10_000;
    private static final Duration UNAVAILABLE_INTERVAL = Duration.ofSeconds(1);

    private final boolean logsAll;
    private final List<IpSubnetFilterRule> trustedProxies;
    private final Executor writer;
    private volatile Deadline nextUnavailableLine = Deadline.after(Duration.ZERO);

    public RequestLog(Settings settings, Metrics metrics) {
        this.logsAll = settings.logging().access();
        this.trustedProxies = settings.http().trustedProxies();
        // The thread ends when it is idle, so nothing has to close it.
        this.writer = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(MAX_QUEUED_LINES),
                new DefaultThreadFactory("plaudit-access-log", true),
                (line, full) -> metrics.accessLineDropped());
    }

    public boolean logsAll() {
        return logsAll;
    }

    /** Once the request has been answered. */
    public void record(
            HttpServerRequest request, String route, Caller caller, @Nullable Problem problem, long arrivedNanos) {
        int status = request.response().getStatusCode();
        if (!logsAll && !isWorthALine(status)) {
            return;
        }
        String method = request.method().name();
        LoggingEventBuilder line = (status >= 500 ? LOG.atWarn() : LOG.atInfo())
                .addKeyValue("requestId", RequestIds.of(request.response()))
                .addKeyValue("method", method)
                .addKeyValue("route", route)
                .addKeyValue("status", status)
                .addKeyValue("millis", TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - arrivedNanos) / 1000.0)
                .addKeyValue("client", NetUtil.toAddressString(ClientAddress.of(request, trustedProxies)))
                .addKeyValue("caller", describe(caller));
        LoggingEventBuilder whole = problem == null ? line : withProblem(line, problem);
        writer.execute(() -> whole.log("{} {} {}", method, route, status));
    }

    private boolean isWorthALine(int status) {
        if (status == 503 && nextUnavailableLine.hasPassed()) {
            nextUnavailableLine = Deadline.after(UNAVAILABLE_INTERVAL);
            return true;
        }
        return status == 500;
    }

    /** The detail of a refusal may quote what the caller sent. */
    private static LoggingEventBuilder withProblem(LoggingEventBuilder line, Problem problem) {
        LoggingEventBuilder coded = line.addKeyValue("code", problem.code());
        return problem.status() >= 500 ? coded.addKeyValue("cause", Outage.describe(problem)) : coded;
    }

    private static String describe(Caller caller) {
        NamedKey key = caller.key();
        return key != null ? "key " + key.name() : caller.user() != null ? "user" : "nobody";
    }
}
