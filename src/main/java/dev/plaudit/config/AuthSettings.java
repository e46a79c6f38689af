package dev.plaudit.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param jwtKeys a PEM or JWKS file, or the URL of one */
public record AuthSettings(
        List<Secret> apiKeys,
        List<Secret> readKeys,
        boolean publicReads,
        int writesPerMinute,
        int guestsPerMinute,
        @Nullable Secret jwtSecret,
        @Nullable String jwtKeys,
        @Nullable String jwtIssuer,
        @Nullable String jwtAudience) {

    private static final int MIN_KEY_LENGTH = 16;

    static AuthSettings from(SettingsReader source) {
        String secret = source.text("auth.jwtSecret");
        AuthSettings auth = new AuthSettings(
                keys(source, "auth.apiKeys"),
                keys(source, "auth.readKeys"),
                source.flag("auth.publicReads"),
                source.number("auth.writesPerMinute", 120, 1, 1_000_000_000),
                source.number("auth.guestsPerMinute", 10, 1, 1_000_000_000),
                secret == null ? null : key("auth.jwtSecret", secret),
                source.text("auth.jwtKeys"),
                source.text("auth.jwtIssuer"),
                source.text("auth.jwtAudience"));
        if (auth.jwtKeys != null && auth.jwtSecret != null) {
            throw SettingsReader.bad("auth.jwtKeys", "and auth.jwtSecret cannot both be set");
        }
        if (auth.jwtKeys != null && (auth.jwtIssuer == null || auth.jwtAudience == null)) {
            throw SettingsReader.bad(
                    "auth.jwtKeys",
                    "needs auth.jwtIssuer and auth.jwtAudience, or the provider's tokens for other sites would pass");
        }
        return auth;
    }

    /** With no credentials at all, every caller may do everything. */
    public boolean isOpen() {
        return apiKeys.isEmpty() && readKeys.isEmpty() && jwtSecret == null && jwtKeys == null;
    }

    private static List<Secret> keys(SettingsReader source, String name) {
        return source.list(name).stream().map(text -> key(name, text)).toList();
    }

    private static Secret key(String name, String text) {
        if (text.length() < MIN_KEY_LENGTH) {
            throw SettingsReader.bad(name, "must be at least " + MIN_KEY_LENGTH + " characters long");
        }
        return new Secret(text);
    }
}
