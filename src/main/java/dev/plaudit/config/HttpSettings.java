package dev.plaudit.config;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;

/** @param port 0 takes any free port */
public record HttpSettings(
        String host,
        int port,
        List<String> corsOrigins,
        List<IpSubnetFilterRule> trustedProxies,
        int maxSockets,
        Duration idleTimeout) {

    static HttpSettings from(SettingsReader source) {
        List<String> origins = source.list("http.corsOrigins");
        if (!origins.stream().allMatch(origin -> origin.matches("\\*|[a-z][a-z0-9+.-]*://[^/*\\s]+"))) {
            throw SettingsReader.bad(
                    "http.corsOrigins", "must be * or origins with no path, such as https://example.com");
        }
        Duration idleTimeout = source.duration("http.idleTimeout", "75s");
        if (idleTimeout.toSeconds() < 1 || idleTimeout.compareTo(Duration.ofDays(1)) > 0) {
            throw SettingsReader.bad("http.idleTimeout", "must be from 1s to 1d");
        }
        return new HttpSettings(
                source.text("http.host", "127.0.0.1"),
                source.number("http.port", 8080, 0, 65_535),
                origins,
                source.list("http.trustedProxies").stream()
                        .map(HttpSettings::subnet)
                        .toList(),
                source.number("http.maxSockets", 50_000, 1, 10_000_000),
                idleTimeout);
    }

    boolean isLoopback() {
        return isLoopback(host);
    }

    /** Decided by the name alone: what DNS says of any other name can change. */
    public static boolean isLoopback(String host) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
        return address == null ? host.equalsIgnoreCase("localhost") : address.isLoopbackAddress();
    }

    private static IpSubnetFilterRule subnet(String text) {
        String[] parts = text.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        int width = address == null ? 0 : 8 * address.getAddress().length;
        String bits = parts.length == 2 ? parts[1] : Integer.toString(width);
        if (address == null || !bits.matches("\\d{1,3}") || Integer.parseInt(bits) > width) {
            throw SettingsReader.bad("http.trustedProxies", "must be IP addresses or ranges, such as 10.0.0.0/8");
        }
        return new IpSubnetFilterRule(address, Integer.parseInt(bits), IpFilterRuleType.ACCEPT);
    }
}
