package dev.plaudit.config;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Change;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code webhooks}.
 *
 * @param server the URL's scheme, login, host and port
 * @param target the URL's path and query, either of which may hold a token
 * @param secrets each signs every delivery
 * @param types null for all
 */
public record WebhookSettings(
        String name,
        Server server,
        Secret target,
        List<Secret> secrets,
        @Nullable List<String> types,
        List<Change.Op> ops,
        List<Change.Source> sources) {
    private static final int MAX_WEBHOOKS = 20;
    private static final String SECRET_PREFIX = "whsec_";
    private static final int MIN_SECRET_BYTES = 16;

    static List<WebhookSettings> allFrom(SettingsReader source) {
        Set<String> names = source.webhookNames();
        if (names.size() > MAX_WEBHOOKS) {
            throw SettingsReader.bad("webhooks", "must be at most " + MAX_WEBHOOKS);
        }
        return names.stream().map(name -> from(source, name)).toList();
    }

    private static WebhookSettings from(SettingsReader source, String name) {
        String at = "webhooks." + name;
        SettingsReader.check(() -> IdRules.name(at, name));
        URI url;
        Server server;
        String text = source.text(at + ".url", "");
        try {
            url = new URI(new URI(text).toASCIIString());
            server = Server.parse(
                    at + ".url",
                    url.getScheme() + "://" + requireNonNullElse(url.getRawAuthority(), ""),
                    List.of("https", "http"),
                    "https".equals(url.getScheme()) ? 443 : 80);
        } catch (URISyntaxException | SettingsException malformed) {
            throw SettingsReader.bad(
                    at + ".url", "must look like https://example.com/path, with special characters percent-encoded");
        }
        if (url.getRawFragment() != null) {
            throw SettingsReader.bad(
                    at + ".url", "takes no # part, which would not be sent: write %23 for that character");
        }
        String target = (url.getRawPath().isEmpty() ? "/" : url.getRawPath())
                + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery());
        return new WebhookSettings(
                name,
                server,
                new Secret(target),
                secrets(source, at),
                source.typesOrAll(at + ".types"),
                choices(source, at + ".ops", Change.Op.class, List.of(Change.Op.values())),
                choices(source, at + ".sources", Change.Source.class, List.of(Change.Source.USER)));
    }

    private static List<Secret> secrets(SettingsReader source, String at) {
        Secret current = secret(at + ".secret", source.text(at + ".secret", ""));
        String previous = source.text(at + ".previousSecret");
        return previous == null ? List.of(current) : List.of(current, secret(at + ".previousSecret", previous));
    }

    private static Secret secret(String name, String text) {
        String rule = "must be " + SECRET_PREFIX + " and then at least " + MIN_SECRET_BYTES
                + " bytes in base64, such as " + SECRET_PREFIX + "$(openssl rand -base64 32)";
        try {
            if (text.startsWith(SECRET_PREFIX)
                    && Base64.getDecoder().decode(text.substring(SECRET_PREFIX.length())).length >= MIN_SECRET_BYTES) {
                return new Secret(text);
            }
        } catch (IllegalArgumentException notBase64) {
            throw SettingsReader.bad(name, rule);
        }
        throw SettingsReader.bad(name, rule);
    }

    /** An empty list is refused, since it could be meant as none or as all. */
    private static <E extends Enum<E>> List<E> choices(
            SettingsReader source, String name, Class<E> type, List<E> fallback) {
        List<E> chosen = source.choices(name, type);
        if (chosen.isEmpty() && source.isSet(name)) {
            throw SettingsReader.bad(name, "must not be empty: leave it out for the default");
        }
        return chosen.isEmpty() ? fallback : chosen;
    }
}
