package dev.plaudit.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A server's URL, taken apart here because the clients' own parsers quote the password in their errors. */
public record Server(String scheme, String host, int port, String user, Secret password, String database) {

    /** @param name the setting or flag that an error names */
    public static Server parse(String name, String url, List<String> schemes, int defaultPort) {
        try {
            URI uri = new URI(url);
            String authority = uri.getRawAuthority();
            if (authority != null && uri.getScheme() != null && schemes.contains(uri.getScheme())) {
                if (uri.getRawQuery() != null || uri.getRawFragment() != null) {
                    throw SettingsReader.bad(
                            name, "takes no ? or # part; percent-encode those characters in a password");
                }
                // URI itself finds no host in a name with an underscore, which container names often have.
                int at = authority.lastIndexOf('@');
                String[] login = authority.substring(0, Math.max(at, 0)).split(":", 2);
                String[] address = authority.substring(at + 1).split(":(?=[^\\]]*$)", 2);
                int port = address.length == 2 ? Integer.parseInt(address[1]) : defaultPort;
                if (!address[0].isEmpty() && port > 0 && port <= 65_535) {
                    return new Server(
                            uri.getScheme(),
                            address[0].replaceAll("[\\[\\]]", ""),
                            port,
                            decode(login[0]),
                            new Secret(login.length == 2 ? decode(login[1]) : ""),
                            uri.getPath().replaceFirst("^/", ""));
                }
            }
        } catch (URISyntaxException | IllegalArgumentException malformed) {
            throw malformed(name, schemes);
        }
        throw malformed(name, schemes);
    }

    /** The same login at another address. */
    public Server at(String otherHost, int otherPort) {
        return new Server(scheme, otherHost, otherPort, user, password, database);
    }

    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** Whether the host is a name that TLS can ask a server for, and not an address. */
    public boolean hasDnsName() {
        return isDnsName(host);
    }

    static boolean isDnsName(String text) {
        return text.matches("(?i)(?![\\d.]+$)([a-z\\d]([a-z\\d-]{0,61}[a-z\\d])?(\\.(?!$)|$))+");
    }

    private static String decode(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static SettingsException malformed(String name, List<String> schemes) {
        return SettingsReader.bad(
                name,
                "must look like " + schemes.get(0)
                        + "://user:password@host:port/database, with special characters percent-encoded");
    }
}
