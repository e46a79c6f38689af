package dev.plaudit.internal.redis.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.RedisSettings;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.status.Outage;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.runtime.status.StoreStatus;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs scripts and commands where their partition lives. Each verticle has its own, confined to its context. */
public final class RedisStore {
    private static final Duration REDIRECT_TIMEOUT = Duration.ofSeconds(2);
    private static final long REDIRECT_PAUSE_MILLIS = 25;
    /**
     * Refusals that come before a script starts, and end by themselves. ASK is waited out, not followed: while a slot
     * moves, its new node refuses any call that names a key which does not exist, and most calls do.
     */
    private static final List<String> REDIRECTS = List.of("MOVED", "ASK", "TRYAGAIN", "READONLY");

    private final Vertx vertx;
    private final Keys keys;
    private final Topology topology;
    private final StoreStatus stores;
    private final Outage memory;
    private final Metrics metrics;
    private final boolean clustered;
    /** So that a write to one shard does not declare the end of another's shortage. */
    private final BitSet fullGroups = new BitSet();

    public RedisStore(Vertx vertx, Settings settings, NodeState node) {
        this.vertx = vertx;
        this.keys = new Keys(settings.redis().prefix(), settings.partitions());
        this.topology = new Topology(vertx, settings.redis(), keys);
        this.stores = node.stores();
        this.metrics = node.metrics();
        this.memory = node.stores().redisMemory();
        this.clustered = settings.redis().mode() == RedisSettings.Mode.CLUSTER;
    }

    public Keys keys() {
        return keys;
    }

    public int partition(Resource resource) {
        return keys.partition(resource);
    }

    /** Partitions in one group can share a script call: all of them on one server, each alone in a cluster. */
    public int group(int partition) {
        return clustered ? partition : 0;
    }

    /** The partitions, in lists that can each share a script call. */
    public List<List<Integer>> groups() {
        List<Integer> all = IntStream.range(0, keys.partitions()).boxed().toList();
        return clustered ? all.stream().map(List::of).toList() : List.of(all);
    }

    /**
     * A batcher for each group, behind one function.
     *
     * @param spanName for the time that each asker waits
     */
    public <Q, A> Function<Q, Future<A>> batched(
            String spanName,
            ToIntFunction<Q> partitionOf,
            Batcher.Limits<Q> limits,
            Function<List<Q>, Future<List<A>>> call) {
        Context context = vertx.getOrCreateContext();
        List<Batcher<Q, A>> batchers = Stream.generate(() -> new Batcher<>(context, limits, call))
                .limit(clustered ? keys.partitions() : 1)
                .toList();
        return question -> Tracing.span(
                spanName,
                () -> batchers.get(clustered ? partitionOf.applyAsInt(question) : 0)
                        .ask(question));
    }

    public Future<Response> run(int partition, ScriptCall call) {
        return Tracing.isOn()
                ? Tracing.span(call.spanName(), () -> runOnPrimary(partition, call))
                : runOnPrimary(partition, call);
    }

    /**
     * A plain command on keys of one partition. A key of the wrong type answers as a missing one does, with nothing.
     *
     * @param arguments text, numbers and buffers
     */
    public Future<Optional<Response>> send(int partition, Command command, Object... arguments) {
        Request request = Request.cmd(command);
        for (Object argument : arguments) {
            request.arg(
                    argument instanceof Buffer bytes
                            ? bytes.getBytes()
                            : argument.toString().getBytes(UTF_8));
        }
        return onPrimary(
                        partition,
                        false,
                        link -> link.send(request)
                                .recover(failure ->
                                        says(failure, "WRONGTYPE") ? succeededFuture() : failedFuture(failure)))
                .map(Optional::ofNullable);
    }

    private Future<Response> runOnPrimary(int partition, ScriptCall call) {
        return onPrimary(partition, call.grows(), link -> link.evaluate(call));
    }

    private Future<Response> onPrimary(
            int partition, boolean grows, Function<PipelinedConnection, Future<Response>> call) {
        long beganNanos = metrics.redisCallBegan();
        return run(partition, call, Deadline.after(REDIRECT_TIMEOUT)).transform(outcome -> {
            metrics.redisCallEnded(beganNanos);
            if (outcome.succeeded()) {
                if (grows) {
                    hadRoom(group(partition));
                }
                return succeededFuture(outcome.result());
            }
            if (says(outcome.cause(), "OOM")) {
                fullGroups.set(group(partition));
                memory.begin(outcome.cause());
                return failedFuture(Problem.unavailable("Redis is full", outcome.cause()));
            }
            return failedFuture(stores.redisFailed(outcome.cause()));
        });
    }

    /** Falls back on the primary if there is no replica, or none that answers. */
    public Future<Response> runOnReplica(int partition, ScriptCall call) {
        PipelinedConnection replica = topology.replica(partition);
        return replica == null ? run(partition, call) : replica.evaluate(call).recover(failure -> run(partition, call));
    }

    /** What the partition's primary answers to INFO. */
    public Future<ServerInfo> info(int partition) {
        return topology.primary(partition)
                .compose(link -> link.send(Request.cmd(Command.INFO)))
                .map(ServerInfo::of);
    }

    /** Reports an error that a script caught and put in its reply, and returns what callers are told. */
    public Problem failed(String error) {
        return stores.redisFailed(new StoreException(FailureKind.ofRedis(error), error));
    }

    public void close() {
        topology.close();
    }

    private Future<Response> run(
            int partition, Function<PipelinedConnection, Future<Response>> call, Deadline deadline) {
        return topology.primary(partition)
                .compose(link -> call.apply(link).recover(failure -> {
                    if (deadline.hasPassed() || REDIRECTS.stream().noneMatch(code -> says(failure, code))) {
                        return failedFuture(failure);
                    }
                    if (says(failure, "READONLY")) {
                        topology.disconnect(link);
                    }
                    topology.refresh();
                    return vertx.timer(REDIRECT_PAUSE_MILLIS).compose(paused -> run(partition, call, deadline));
                }));
    }

    private void hadRoom(int group) {
        fullGroups.clear(group);
        if (fullGroups.isEmpty()) {
            memory.end();
        }
    }

    private static boolean says(Throwable failure, String code) {
        return failure.getMessage() != null && failure.getMessage().startsWith(code);
    }
}
