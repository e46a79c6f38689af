package dev.plaudit.internal.http.log;

import static java.util.Objects.requireNonNull;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a request really comes from, for the log and for limits by address. */
public final class ClientAddress {
    private ClientAddress() {}

    /** What a limit counts by. One subscriber has a whole /64 of IPv6. */
    public static String subscriber(HttpServerRequest request, List<IpSubnetFilterRule> trustedProxies) {
        byte[] bytes = of(request, trustedProxies).getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 8));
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
