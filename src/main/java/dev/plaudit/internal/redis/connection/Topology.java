package dev.plaudit.internal.redis.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.config.RedisSettings;
import dev.plaudit.config.Server;
import dev.plaudit.internal.redis.connection.Discovery.ShardView;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which connection leads to each partition, kept current through failovers and slot moves. The client's own sentinel and
 * cluster modes never reconnect a held connection, and let one dead server fail connections to the rest.
 */
final class Topology {
    private static final long REFRESH_MILLIS = 1000;
    private static final long INFORMANT_TIMEOUT_MILLIS = 500;

    private record ServerRole(Server server, PipelinedConnection.Role role) {}

    private final Vertx vertx;
    private final RedisSettings settings;
    private final int[] slots;
    private final Map<ServerRole, PipelinedConnection> links = new HashMap<>();
    private final long refresher;
    private List<Shard> shards = List.of();
    private Future<Void> refreshing = succeededFuture();
    /** Moves on after each question, so that no one informant's stale view or death lasts. */
    private int turn;

    private long failovers;
    private int staleViews;
    private boolean closed;

    Topology(Vertx vertx, RedisSettings settings, Keys keys) {
        this.vertx = vertx;
        this.settings = settings;
        this.slots = IntStream.range(0, keys.partitions()).map(Shard::slotOf).toArray();
        this.refresher = vertx.setPeriodic(REFRESH_MILLIS, tick -> refresh());
    }

    Future<PipelinedConnection> primary(int partition) {
        Shard shard = shard(partition);
        if (shard != null) {
            return succeededFuture(link(shard.primary(), PipelinedConnection.Role.PRIMARY));
        }
        return refresh()
                .compose(refreshed -> shard(partition) == null
                        ? failedFuture(new IOException("no node serves slot " + slots[partition]))
                        : primary(partition));
    }

    @Nullable
    PipelinedConnection replica(int partition) {
        Shard shard = shard(partition);
        if (shard == null || shard.replicas().isEmpty()) {
            return null;
        }
        Server replica = shard.replicas()
                .get(ThreadLocalRandom.current().nextInt(shard.replicas().size()));
        return link(replica, PipelinedConnection.Role.REPLICA);
    }

    /** After a server has turned out to be a replica. Behind one name, a new connection may reach the new primary. */
    void disconnect(PipelinedConnection link) {
        if (settings.mode() == RedisSettings.Mode.STANDALONE && links.values().remove(link)) {
            link.close();
        }
    }

    Future<Void> refresh() {
        if (refreshing.isComplete()) {
            List<Server> informants = informants();
            refreshing = discover(informants, informants.size())
                    .onSuccess(this::adopt)
                    .mapEmpty();
        }
        return refreshing;
    }

    void close() {
        closed = true;
        vertx.cancelTimer(refresher);
        List.copyOf(links.values()).forEach(PipelinedConnection::close);
    }

    private Future<ShardView> discover(List<Server> informants, int tries) {
        Server server = informants.get(Math.floorMod(turn, informants.size()));
        Future<ShardView> answer = switch (settings.mode()) {
            case STANDALONE -> succeededFuture(new ShardView(0, List.of(Shard.whole(server, List.of()))));
            case SENTINEL ->
                Discovery.askSentinel(link(server, PipelinedConnection.Role.SENTINEL), server, settings.masterName());
            case CLUSTER -> Discovery.askClusterNode(link(server, PipelinedConnection.Role.PRIMARY), server);
        };
        // The informant may be the very server that has frozen. The first answer takes longer: it needs a connection.
        return (shards.isEmpty()
                        ? answer
                        : Futures.within(
                                Duration.ofMillis(INFORMANT_TIMEOUT_MILLIS),
                                answer,
                                failedFuture(new IOException("no answer in time"))))
                .andThen(asked -> turn++)
                .recover(failure -> tries > 1 && !closed ? discover(informants, tries - 1) : failedFuture(failure));
    }

    private List<Server> informants() {
        Stream<Server> learnt = settings.mode() == RedisSettings.Mode.CLUSTER ? known() : Stream.empty();
        return Stream.concat(settings.servers().stream(), learnt).distinct().toList();
    }

    private Stream<Server> known() {
        return shards.stream().flatMap(shard -> Stream.concat(Stream.of(shard.primary()), shard.replicas().stream()));
    }

    /** A sentinel that has missed a failover names the old primary. If all do, twice over, they were set up anew. */
    private void adopt(ShardView view) {
        if (view.failovers() < failovers
                && ++staleViews <= 2 * settings.servers().size()) {
            return;
        }
        failovers = view.failovers();
        staleViews = 0;
        if (!view.shards().isEmpty() && !view.shards().equals(shards)) {
            shards = view.shards();
            closeUnusedLinks();
        }
    }

    private void closeUnusedLinks() {
        Set<Server> wanted = Stream.concat(settings.servers().stream(), known()).collect(Collectors.toSet());
        for (ServerRole endpoint : List.copyOf(links.keySet())) {
            if (!wanted.contains(endpoint.server)) {
                requireNonNull(links.remove(endpoint)).close();
            }
        }
    }

    private @Nullable Shard shard(int partition) {
        for (Shard shard : shards) {
            if (shard.holds(slots[partition])) {
                return shard;
            }
        }
        return null;
    }

    private PipelinedConnection link(Server server, PipelinedConnection.Role role) {
        return links.computeIfAbsent(
                new ServerRole(server, role), endpoint -> new PipelinedConnection(vertx, server, settings, role));
    }
}
