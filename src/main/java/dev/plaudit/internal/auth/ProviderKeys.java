package dev.plaudit.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.SettingsException;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.impl.jose.JWK;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads an identity provider's public keys, as PEM or JWKS, from a file or a URL. It blocks. */
final class ProviderKeys {
    private static final int MAX_BYTES = 1 << 20;
    private static final int TIMEOUT_MILLIS = 2000;
    private static final Pattern PEM =
            Pattern.compile("(?s)-----BEGIN (PUBLIC KEY|CERTIFICATE)-----.*?-----END \\1-----");

    /** A PEM file does not say which it is for. No HMAC is among them, or the public key would pass for a secret. */
    private static final List<String> ALGORITHMS =
            List.of("RS256", "RS384", "RS512", "PS256", "ES256", "ES384", "ES512", "EdDSA");

    private ProviderKeys() {}

    /** Never answers with no keys, with which the library would accept unsigned tokens. */
    static JWTAuthOptions read(String location) {
        String text = fetch(location);
        JWTAuthOptions options = new JWTAuthOptions();
        PEM.matcher(text)
                .results()
                .forEach(pem -> ALGORITHMS.stream()
                        .map(algorithm -> new PubSecKeyOptions()
                                .setAlgorithm(algorithm)
                                .setBuffer(pem.group().replace("\r", "")))
                        .filter(key -> isUsable(() -> new JWK(key)))
                        .forEach(options::addPubSecKey));
        if (options.getPubSecKeys() == null) {
            keySet(text).stream()
                    .filter(key -> isUsable(() -> new JWK((JsonObject) key)))
                    .forEach(key -> options.addJwk((JsonObject) key));
        }
        if (options.getPubSecKeys() == null && options.getJwks() == null) {
            throw new SettingsException("auth.jwtKeys holds no public signing key, as PEM or as JWKS");
        }
        return options;
    }

    private static JsonArray keySet(String text) {
        try {
            return new JsonObject(Buffer.buffer(text)).getJsonArray("keys", new JsonArray());
        } catch (DecodeException | ClassCastException notAKeySet) {
            return new JsonArray();
        }
    }

    private static boolean isUsable(Supplier<JWK> key) {
        try {
            JWK parsed = key.get();
            return parsed.publicKey() != null && !"enc".equals(parsed.use());
        } catch (RuntimeException unsupported) {
            return false;
        }
    }

    private static String fetch(String location) {
        try {
            URI uri = location.matches("https?://.*")
                    ? URI.create(location)
                    : Path.of(location).toUri();
            URLConnection connection = uri.toURL().openConnection();
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            try (InputStream in = connection.getInputStream()) {
                return new String(in.readNBytes(MAX_BYTES), UTF_8);
            }
        } catch (IOException | IllegalArgumentException failure) {
            // The failure's own words would repeat the URL, which may hold a secret.
            throw new SettingsException(
                    "auth.jwtKeys cannot be read: " + failure.getClass().getSimpleName());
        }
    }
}
