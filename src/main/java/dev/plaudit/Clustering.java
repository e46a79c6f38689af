package dev.plaudit;

import com.hazelcast.cluster.MembershipEvent;
import com.hazelcast.cluster.MembershipListener;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.ListenerConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.config.TcpIpConfig;
import com.hazelcast.internal.util.AddressUtil;
import com.hazelcast.internal.util.AddressUtil.AddressHolder;
import dev.plaudit.config.ClusterSettings;
import dev.plaudit.config.HttpSettings;
import dev.plaudit.config.SettingsException;
import io.vertx.core.VertxOptions;
import io.vertx.core.spi.cluster.ClusterManager;
import io.vertx.spi.cluster.hazelcast.ConfigUtil;
import io.vertx.spi.cluster.hazelcast.HazelcastClusterManager;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hazelcast and the clustered event bus, set to meet the listed members and nobody else. */
public final class Clustering {
    private static final Logger LOG = LoggerFactory.getLogger(Clustering.class);

    private Clustering() {}

    /** Also sets the event bus's part of the options. Another application joins Plaudit's bus with the same call. */
    public static ClusterManager configure(ClusterSettings settings, VertxOptions options) {
        String host = address(settings);
        options.getEventBusOptions()
                .setHost(host)
                .setPort(settings.busPort())
                .setConnectTimeout(3000)
                // What is queued for a frozen node is dropped when it misses a ping.
                .setClusterPingInterval(2000)
                .setClusterPingReplyInterval(5000);

        Config config = ConfigUtil.loadConfig().setClusterName("plaudit");
        config.setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.shutdownhook.enabled", "false")
                .setProperty("hazelcast.logging.type", "slf4j")
                .setProperty("hazelcast.local.localAddress", host)
                .setProperty("hazelcast.wait.seconds.before.join", "0")
                .setProperty("hazelcast.heartbeat.interval.seconds", "1")
                .setProperty("hazelcast.max.no.heartbeat.seconds", "8")
                .setProperty("hazelcast.merge.first.run.delay.seconds", "5")
                .setProperty("hazelcast.merge.next.run.delay.seconds", "5")
                .setProperty("hazelcast.graceful.shutdown.max.wait", "10");
        NetworkConfig network =
                config.getNetworkConfig().setPort(settings.port()).setPortAutoIncrement(false);
        JoinConfig join = network.getJoin();
        join.getMulticastConfig().setEnabled(false);
        join.getAutoDetectionConfig().setEnabled(false);
        join.setTcpIpConfig(new ResolvedMembers()
                .setEnabled(true)
                .setConnectionTimeoutSeconds(2)
                .setMembers(settings.members()));
        return new HazelcastClusterManager(config.addListenerConfig(new ListenerConfig(new Roll())));
    }

    /**
     * Hazelcast tries only the first address of a name, but a headless service has one for each pod. It asks for the members
     * again whenever it looks for a cluster to merge with, so new addresses are found too.
     */
    private static final class ResolvedMembers extends TcpIpConfig {
        @Override
        public List<String> getMembers() {
            return super.getMembers().stream()
                    .flatMap(ResolvedMembers::addressesOf)
                    .toList();
        }

        private static Stream<String> addressesOf(String member) {
            AddressHolder named = AddressUtil.getAddressHolder(member);
            String port = named.getPort() < 0 ? "" : ":" + named.getPort();
            try {
                return Stream.of(InetAddress.getAllByName(named.getAddress()))
                        .map(InetAddress::getHostAddress)
                        .map(address -> (address.contains(":") ? "[" + address + "]" : address) + port);
            } catch (UnknownHostException unknown) {
                // Hazelcast expands a range such as 10.0.0.1-9 itself, and logs a name that has no address.
                return Stream.of(member);
            }
        }
    }

    private static final class Roll implements MembershipListener {
        @Override
        public void memberAdded(MembershipEvent event) {
            LOG.info(
                    "Node {} has joined the event bus, which now has {}",
                    event.getMember().getAddress(),
                    event.getMembers().size());
        }

        @Override
        public void memberRemoved(MembershipEvent event) {
            LOG.info(
                    "Node {} has left the event bus, which now has {}",
                    event.getMember().getAddress(),
                    event.getMembers().size());
        }
    }

    private static String address(ClusterSettings settings) {
        boolean allHere = settings.members().stream()
                .allMatch(member -> HttpSettings.isLoopback(member.replaceFirst(":\\d+$", "")));
        try {
            if (settings.host() != null) {
                return InetAddress.getAllByName(settings.host())[0].getHostAddress();
            }
            return (allHere ? InetAddress.getLoopbackAddress() : InetAddress.getLocalHost()).getHostAddress();
        } catch (UnknownHostException unknown) {
            throw new SettingsException("cluster.host must be this node's address: " + unknown.getMessage());
        }
    }
}
