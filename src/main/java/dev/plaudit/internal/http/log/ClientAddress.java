package dev.plaudit.internal.http.log;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.auth.Caller;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a request really comes from, for the log and for limits by address. */
public final class ClientAddress {
    private static final List<IpSubnetFilterRule> PRIVATE = Stream.of(
                    "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7")
            .map(range -> new IpSubnetFilterRule(range, IpFilterRuleType.ACCEPT))
            .toList();

    private ClientAddress() {}

    /** For limits. One subscriber has a whole /64 of IPv6. */
    public static Caller.Address forLimits(HttpServerRequest request, List<IpSubnetFilterRule> trustedProxies) {
        InetAddress address = of(request, trustedProxies);
        byte[] bytes = address.getAddress();
        return new Caller.Address(
                HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 8)),
                trustedProxies.isEmpty()
                        && (address.isLoopbackAddress() || address.isLinkLocalAddress() || isAmong(PRIVATE, address)));
    }

    /** Follows X-Forwarded-For backwards only while each hop is trusted, since a client can write the rest. */
    static InetAddress of(HttpServerRequest request, List<IpSubnetFilterRule> trustedProxies) {
        InetAddress address = requireNonNull(parse(request.remoteAddress().hostAddress()));
        String[] hops =
                String.join(",", request.headers().getAll("X-Forwarded-For")).split(",", -1);
        for (int hop = hops.length - 1; hop >= 0 && isAmong(trustedProxies, address); hop--) {
            InetAddress earlier = parse(hops[hop].strip());
            if (earlier == null) {
                break;
            }
            address = earlier;
        }
        return address;
    }

    /** Some proxies add the port. */
    private static @Nullable InetAddress parse(String text) {
        return NetUtil.createInetAddressFromIpAddressString(text.replaceFirst("^([\\d.]+|\\[.*]):\\d+$", "$1"));
    }

    private static boolean isAmong(List<IpSubnetFilterRule> subnets, InetAddress address) {
        return subnets.stream().anyMatch(subnet -> subnet.matches(new InetSocketAddress(address, 0)));
    }
}
