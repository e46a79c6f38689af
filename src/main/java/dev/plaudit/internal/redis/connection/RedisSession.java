package dev.plaudit.internal.redis.connection;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * One connection's life. It tells each script which server it is on and what time its deadline is there, so no script
 * needs INFO. Confined to one context.
 */
final class RedisSession {
    /** After a lost connection, the 503 of a write is held back until its script has expired. So that is soon. */
    private static final Duration MAX_SCRIPT_DELAY = Duration.ofSeconds(3);

    /** If the server's clock has gone back by more than this, scripts that have a deadline do nothing. */
    private static final Duration CLOCK_SLACK = Duration.ofMillis(250);

    private static final Deadline PAST = Deadline.after(CLOCK_SLACK.negated());

    private final Vertx vertx;
    private final Redis client;
    private final PipelinedConnection.Role role;
    private final RedisClock clock = new RedisClock();
    private final Future<RedisConnection> connection;

    /** Each with the moment until which its command may still take effect. */
    private final Map<Promise<Response>, Deadline> waiting = new HashMap<>();

    private ServerIdentity identity = ServerIdentity.ANY;
    private boolean readingClock;
    private boolean ended;
    private int quietTicks;

    RedisSession(Vertx vertx, RedisOptions options, PipelinedConnection.Role role, boolean clustered) {
        this.vertx = vertx;
        this.role = role;
        this.client = Redis.createClient(vertx, options);
        this.connection = client.connect()
                // Vert.x closes a client at once if its verticle has been undeployed.
                .recover(failure -> failedFuture(
                        failure instanceof IllegalStateException
                                ? new IOException("the node is stopping", failure)
                                : failure))
                .compose(opened -> {
                    opened.exceptionHandler(this::end).endHandler(gone -> end(new IOException("the server hung up")));
                    return greet(opened, clustered).map(opened);
                })
                .onFailure(this::end);
    }

    Future<?> connected() {
        return connection;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Called on a timer. Answers for how many calls in a row the server has owed an answer and given none. */
    int tick() {
        if (!ended && !readingClock && role == PipelinedConnection.Role.PRIMARY && connection.succeeded()) {
            readClock(connection.result()).onFailure(this::end);
        }
        return !ended && (readingClock || !waiting.isEmpty() || !connection.isComplete()) ? ++quietTicks : 0;
    }

    Future<Response> send(Request request) {
        return whenReady((ready, answer) -> ready.send(request).onComplete(reply -> settle(answer, reply)));
    }

    Future<Response> evaluate(ScriptCall call) {
        return whenReady((ready, answer) -> evaluate(ready, call, false, answer));
    }

    /** Closing the client is the only way to free commands that hang. What they sent may still arrive. */
    void end(Throwable cause) {
        if (ended) {
            return;
        }
        ended = true;
        Map<Promise<Response>, Deadline> abandoned = Map.copyOf(waiting);
        waiting.clear();
        client.close();
        abandoned.forEach((answer, expiry) -> Futures.pause(
                        vertx, expiry.minus(CLOCK_SLACK.negated()).remaining().toMillis())
                .onComplete(expired -> answer.fail(cause)));
    }

    private Future<Response> whenReady(BiConsumer<RedisConnection, Promise<Response>> sender) {
        if (ended) {
            return failedFuture(connection.failed() ? connection.cause() : new IOException("the server hung up"));
        }
        Promise<Response> answer = Promise.promise();
        waiting.put(answer, PAST);
        connection.onSuccess(ready -> {
            if (!ended) {
                sender.accept(ready, answer);
            }
        });
        return answer.future();
    }

    private void evaluate(RedisConnection ready, ScriptCall call, boolean withSource, Promise<Response> answer) {
        ServerIdentity sentAs = identity;
        Deadline expiry = call.deadline() == null ? PAST : call.deadline().orEarlier(Deadline.after(MAX_SCRIPT_DELAY));
        waiting.put(answer, expiry);
        Future<Response> reply = ready.send(call.toRequest(withSource, lastArgument(expiry)));
        // Sent right behind the script, so it shows a demotion or a promotion that came before the script ran.
        Future<Response> info =
                role == PipelinedConnection.Role.PRIMARY ? ready.send(Request.cmd(Command.INFO, "replication")) : reply;
        info.onComplete(both -> reply.onComplete(outcome -> {
            if (outcome.failed()
                    && !ended
                    && String.valueOf(outcome.cause().getMessage()).startsWith("NOSCRIPT")) {
                evaluate(ready, call, true, answer);
            } else if (outcome.failed() || role != PipelinedConnection.Role.PRIMARY) {
                settle(answer, outcome);
            } else {
                settle(
                        answer,
                        info.map(text -> checkIdentity(ServerInfo.of(text), sentAs, call))
                                .compose(same -> reply));
            }
        }));
    }

    private byte[] lastArgument(Deadline expiry) {
        return ByteBuffer.allocate(4 * Double.BYTES)
                .putDouble((double) identity.run())
                .putDouble((double) identity.promotion())
                .putDouble((double) clock.earliestAt(System.nanoTime() - CLOCK_SLACK.toNanos()))
                .putDouble((double) clock.earliestAt(expiry.nanos()))
                .array();
    }

    private boolean checkIdentity(ServerInfo info, ServerIdentity sentAs, ScriptCall call) {
        identity = identity.updated(info);
        boolean wasPromoted = identity.promotion() != 0 && identity.promotion() != sentAs.promotion();
        if (wasPromoted || info.isReplica()) {
            // READONLY has the call repeated on the primary, which would make a write that has run look like a repeat.
            String code = call.deadline() == null ? "READONLY " : "";
            throw new StoreException(FailureKind.AWAY, code + "the server has been demoted or promoted");
        }
        return true;
    }

    private void settle(Promise<Response> answer, AsyncResult<Response> reply) {
        quietTicks = 0;
        if (reply.failed() && isLostConnection(reply.cause())) {
            end(reply.cause());
        } else if (waiting.remove(answer) != null) {
            answer.handle(reply);
        }
    }

    private static boolean isLostConnection(Throwable failure) {
        boolean isAnAnswer = failure instanceof Response || failure instanceof StoreException;
        return !isAnAnswer || String.valueOf(failure.getMessage()).startsWith("CONNECTION_CLOSED");
    }

    private Future<?> greet(RedisConnection opened, boolean clustered) {
        return switch (role) {
            case PRIMARY -> {
                Future<Response> info = opened.send(Request.cmd(Command.INFO));
                Future<?> time = readClock(opened);
                yield info.map(ServerInfo::of).compose(server -> {
                    ServerRequirements.check(server, clustered);
                    identity = ServerIdentity.of(server);
                    return time;
                });
            }
            case REPLICA -> opened.send(Request.cmd(clustered ? Command.READONLY : Command.PING));
            case SENTINEL -> opened.send(Request.cmd(Command.PING));
        };
    }

    private Future<?> readClock(RedisConnection ready) {
        long sent = System.nanoTime();
        readingClock = true;
        return ready.send(Request.cmd(Command.TIME)).onSuccess(time -> {
            readingClock = false;
            quietTicks = 0;
            clock.observe(time.get(0).toLong() * 1_000_000 + time.get(1).toLong(), sent, System.nanoTime());
        });
    }
}
