package dev.plaudit.internal.mysql.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.FailureLog;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.runtime.telemetry.PoolUsage;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Stands in for the query timeout that the client lacks. When a statement takes long, it looks for it in the server's
 * process list, over a new connection. One that is there is reported as busy, and killed at the time limit. One that
 * is not there twice running was sent on a connection that has gone silent, and is given up. Quick statements cost it
 * no round trip. Confined to one context.
 */
final class StatementWatchdog {
    private static final long PERIOD_MILLIS = 600;
    private static final Duration SLOW = Duration.ofMillis(1500);
    private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(3);

    private final Vertx vertx;
    private final MySqlSettings settings;
    private final FailureLog failures;
    private final Duration limit;
    private final Map<SqlSession, Consumer<Throwable>> sessions = new HashMap<>();
    /** The start of each session's statement that the last check did not find. */
    private Map<SqlSession, Long> missing = Map.of();

    private boolean scheduled;

    StatementWatchdog(Vertx vertx, MySqlSettings settings, FailureLog failures, Duration limit) {
        this.vertx = vertx;
        this.settings = settings;
        this.failures = failures;
        this.limit = limit;
    }

    /** @param giveUp told why, if the session's statement is not to be waited for */
    void watch(SqlSession session, Consumer<Throwable> giveUp) {
        sessions.put(session, giveUp);
        schedule();
    }

    void forget(SqlSession session) {
        sessions.remove(session);
    }

    private void schedule() {
        if (!scheduled && !sessions.isEmpty()) {
            scheduled = true;
            vertx.setTimer(
                    PERIOD_MILLIS,
                    due -> Futures.attempt(this::check)
                            .onFailure(failures.ofTask("mysql")::accept)
                            .onComplete(checked -> {
                                scheduled = false;
                                schedule();
                            }));
        }
    }

    private Future<Void> check() {
        Map<SqlSession, Long> slow = sessions.keySet().stream()
                .filter(session -> session.waited().compareTo(SLOW) > 0)
                .collect(Collectors.toMap(session -> session, SqlSession::waitingSince));
        if (slow.isEmpty()) {
            missing = Map.of();
            return succeededFuture();
        }
        Connections fresh = new Connections(vertx, settings, 1, new PoolUsage());
        Future<Void> checked = fresh.borrow()
                .compose(admin -> ServerThread.all(admin)
                        .compose(threads ->
                                Futures.sequentially(judge(slow, threads), id -> admin.command("KILL " + id))));
        Future<Void> late = failedFuture(new StoreException(FailureKind.AWAY, "a new connection got no answer"));
        return Futures.within(CHECK_TIMEOUT, checked, late).onComplete(done -> fresh.close());
    }

    /** Answers with the server's threads that are to be killed. */
    private List<Long> judge(Map<SqlSession, Long> slow, List<ServerThread> threads) {
        Map<SqlSession, Long> missingBefore = missing;
        missing = new HashMap<>();
        List<Long> overdue = new ArrayList<>();
        slow.forEach((session, since) -> {
            Consumer<Throwable> giveUp = sessions.get(session);
            if (giveUp == null || session.waited().isZero() || session.waitingSince() != since) {
                return;
            }
            ServerThread thread = threads.stream()
                    .filter(each -> each.statement().contains(session.tag()))
                    .findFirst()
                    .orElse(null);
            if (thread == null && since.equals(missingBefore.get(session))) {
                giveUp.accept(new StoreException(FailureKind.AWAY, "a connection has gone silent, and is replaced"));
            } else if (thread == null) {
                missing.put(session, since);
            } else if (session.waited().compareTo(limit) > 0) {
                overdue.add(thread.id());
                giveUp.accept(busy("was killed after", session, thread));
            } else {
                failures.report("mysql", busy("has taken", session, thread));
            }
        });
        return overdue;
    }

    /** Quotes our own text, since the server's has users' ids in place of the parameters. */
    private static StoreException busy(String outcome, SqlSession session, ServerThread thread) {
        String statement = session.statement().strip();
        return new StoreException(
                FailureKind.BUSY,
                "a statement %s %d s (%s): %.100s"
                        .formatted(outcome, session.waited().toSeconds(), thread.state(), statement));
    }
}
