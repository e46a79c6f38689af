package dev.plaudit.config;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * @param jwtPreviousSecret is accepted beside {@code jwtSecret}
 * @param jwtKeys a PEM or JWKS file, or the URL of one
 * @param jwtScopesClaim the claim that lists an end user's scopes
 */
public record AuthSettings(
        List<Secret> apiKeys,
        List<Secret> readKeys,
        boolean publicReads,
        int writesPerMinute,
        int guestsPerMinute,
        int guestLikesPerResource,
        int guestLikesPerDay,
        @Nullable Secret jwtSecret,
        @Nullable Secret jwtPreviousSecret,
        @Nullable String jwtKeys,
        @Nullable String jwtIssuer,
        @Nullable String jwtAudience,
        List<String> jwtAuthorizedParties,
        String jwtScopesClaim,
        List<NamedKey> keys) {

    private static final int MIN_KEY_LENGTH = 16;

    static AuthSettings from(SettingsReader source) {

        AuthSettings auth = new AuthSettings(
                secrets(source, "auth.apiKeys"),
                secrets(source, "auth.readKeys"),
                source.flag("auth.publicReads"),
                source.number("auth.writesPerMinute", 120, 1, 1_000_000_000),
                source.number("auth.guestsPerMinute", 120, 1, 1_000_000_000),
                source.number("auth.guestLikesPerResource", 50, 1, 1_000_000_000),
                source.number("auth.guestLikesPerDay", 2000, 1, 1_000_000_000),
                optionalKey(source, "auth.jwtSecret"),
                optionalKey(source, "auth.jwtPreviousSecret"),
                source.text("auth.jwtKeys"),
                source.text("auth.jwtIssuer"),
                source.text("auth.jwtAudience"),
                source.list("auth.jwtAuthorizedParties"),
                source.text("auth.jwtScopesClaim", "plaudit_scopes"),
                NamedKey.allFrom(source));
        auth.refuseSharedSecrets();
        if (auth.jwtPreviousSecret != null && auth.jwtSecret == null) {
            throw SettingsReader.bad("auth.jwtPreviousSecret", "needs auth.jwtSecret, which replaces it");
        }
        if (auth.jwtKeys != null && auth.jwtSecret != null) {
            throw SettingsReader.bad("auth.jwtKeys", "and auth.jwtSecret cannot both be set");
        }
        if (auth.jwtKeys != null && (auth.jwtIssuer == null || !auth.namesApplication())) {
            throw SettingsReader.bad(
                    "auth.jwtKeys",
                    "needs auth.jwtIssuer and auth.jwtAudience (or auth.jwtAuthorizedParties),"
                            + " or the provider's tokens for other sites would pass");
        }
        return auth;
    }

    /** Whether a token must name this application, as its audience or as its authorized party. */
    public boolean namesApplication() {
        return jwtAudience != null || !jwtAuthorizedParties.isEmpty();
    }

    /** With no credentials at all, every caller may do everything. */
    public boolean isOpen() {
        return apiKeys.isEmpty() && readKeys.isEmpty() && keys.isEmpty() && jwtSecret == null && jwtKeys == null;
    }

    /** A caller with such a secret would have the rights of only one of its keys. */
    private void refuseSharedSecrets() {
        Set<Secret> taken = new HashSet<>(apiKeys);
        taken.addAll(readKeys);
        for (NamedKey key : keys) {
            if (!taken.add(key.secret())) {
                throw SettingsReader.bad("auth.keys." + key.name() + ".secret", "must not be that of another key");
            }
        }
    }

    private static List<Secret> secrets(SettingsReader source, String name) {
        return source.list(name).stream().map(text -> key(name, text)).toList();
    }

    private static @Nullable Secret optionalKey(SettingsReader source, String name) {
        String text = source.text(name);
        return text == null ? null : key(name, text);
    }

    static Secret key(String name, String text) {
        if (text.length() < MIN_KEY_LENGTH) {
            throw SettingsReader.bad(name, "must be at least " + MIN_KEY_LENGTH + " characters long");
        }
        return new Secret(text);
    }
}
