package dev.plaudit.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.SettingsException;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an identity provider's public keys from a file or a URL: PEM, a JWKS, or a JSON map of key ids to PEM
 * certificates, as Firebase publishes. A certificate only carries a key, so its dates and its issuer are not looked at.
 * It blocks.
 */
public final class ProviderKeys {
    private static final int MAX_BYTES = 1 << 20;
    private static final int TIMEOUT_MILLIS = 2000;
    private static final Pattern PEM =
            Pattern.compile("(?s)-----BEGIN (PUBLIC KEY|CERTIFICATE)-----.*?-----END \\1-----");

    /** No HMAC is among them, or the public key would pass for a secret. */
    private static final List<String> ALGORITHMS =
            List.of("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA");

    /** The header is <code>{"alg":"none"}</code>, and there are no claims. */
    private static final String UNSIGNED_TOKEN = "eyJhbGciOiJub25lIn0.e30";

    private ProviderKeys() {}

    /** Never answers with no keys, with which the library would accept unsigned tokens. */
    public static JWTAuthOptions read(String location) {
        String text = fetch(location);
        JsonObject json = asJsonObject(text);
        JWTAuthOptions options = new JWTAuthOptions();
        if (json == null) {
            addPem(options, text, null, ALGORITHMS);
        } else if (json.getValue("keys") instanceof JsonArray keys) {
            keys.stream().filter(JsonObject.class::isInstance).forEach(key -> addJwk(options, (JsonObject) key));
        } else {
            json.forEach(entry -> addPem(options, String.valueOf(entry.getValue()), entry.getKey(), ALGORITHMS));
        }
        if (options.getPubSecKeys() == null && options.getJwks() == null) {
            throw new SettingsException(
                    "auth.jwtKeys holds no public signing key, as PEM, as JWKS or as a map of certificates");
        }
        return options;
    }

    private static @Nullable JsonObject asJsonObject(String text) {
        try {
            return new JsonObject(text.replaceFirst("^\uFEFF", ""));
        } catch (DecodeException | ClassCastException notAnObject) {
            return null;
        }
    }

    private static void addPem(JWTAuthOptions options, String text, @Nullable String keyId, List<String> algorithms) {
        PEM.matcher(text)
                .results()
                .flatMap(pem -> algorithms.stream()
                        .map(algorithm -> new PubSecKeyOptions()
                                .setId(keyId)
                                .setAlgorithm(algorithm)
                                .setBuffer(pem.group().replace("\r", ""))))
                .filter(key -> isUsable(new JWTAuthOptions().addPubSecKey(key)))
                .forEach(options::addPubSecKey);
    }

    private static void addJwk(JWTAuthOptions options, JsonObject published) {
        if ("enc".equals(published.getValue("use"))) {
            return;
        }
        List<String> algorithms = published.getValue("alg") instanceof String named
                ? ALGORITHMS.stream().filter(named::equals).toList()
                : algorithmsOf(published);
        // The library refuses a key whose chain has expired.
        JsonObject key = published.copy();
        Object chain = key.remove("x5c");
        if (key.containsKey("n") || key.containsKey("x")) {
            algorithms.stream()
                    .map(algorithm -> key.copy().put("alg", algorithm))
                    .filter(each -> isUsable(new JWTAuthOptions().addJwk(each)))
                    .forEach(options::addJwk);
        } else if (chain instanceof JsonArray certificates && !certificates.isEmpty()) {
            String pem = "-----BEGIN CERTIFICATE-----\n" + certificates.getValue(0) + "\n-----END CERTIFICATE-----";
            addPem(options, pem, key.getString("kid"), algorithms);
        }
    }

    private static List<String> algorithmsOf(JsonObject key) {
        return switch (String.valueOf(key.getValue("crv"))) {
            case "P-256" -> List.of("ES256");
            case "P-384" -> List.of("ES384");
            case "P-521" -> List.of("ES512");
            case "Ed25519", "Ed448" -> List.of("EdDSA");
            default ->
                ALGORITHMS.stream().filter(name -> name.matches("[RP]S.*")).toList();
        };
    }

    /**
     * The library throws at some keys that it cannot use, and drops others. Left with none, it accepts an unsigned token. It takes a
     * Vert.x only to read a key store.
     */
    private static boolean isUsable(JWTAuthOptions oneKey) {
        try {
            return JWTAuth.create(null, oneKey)
                    .authenticate(new TokenCredentials(UNSIGNED_TOKEN))
                    .failed();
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
                    "auth.jwtKeys cannot be read: " + failure.getClass().getSimpleName()
                            + ". It must be a file, or a URL that this machine can reach, such as the provider's jwks_uri.");
        }
    }
}
