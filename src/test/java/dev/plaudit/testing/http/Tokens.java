package dev.plaudit.testing.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.Permission;
import io.vertx.core.json.JsonObject;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The tests' credentials. JWTs are signed with the JDK alone, so that the service's library is not its own judge. */
public final class Tokens {
    public static final String API_KEY = "api-key-of-the-http-tests";
    public static final String READ_KEY = "read-key-of-the-http-tests";
    public static final String SECRET = "jwt-secret-of-the-http-tests";

    public static final String FORUM_KEY = "forum-key-of-the-http-tests";
    public static final String SHOP_KEY = "shop-key-of-the-http-tests";

    /** Two keys that may do everything on their own types, and one for each permission on all types. */
    public static final String NAMED_KEYS = """
            keys: {
              forum: {secret: %s, may: [read, write, admin, metrics], types: [post, reply]},
              shop: {secret: %s, may: [read, write, admin, metrics], types: [product]},
              %s
              }""".formatted(
            FORUM_KEY,
            SHOP_KEY,
            Stream.of(Permission.values())
                    .map(may -> "only-%s: {secret: %s, may: [%s]}".formatted(may.word(), keyThatMay(may), may.word()))
                    .collect(Collectors.joining(", ")));

    private Tokens() {}

    public static String keyThatMay(Permission permission) {
        return "the-key-that-may-" + permission.word();
    }

    /** @param auth further settings of that section */
    public static String settings(String auth) {
        return """
                auth: {apiKeys: [%s], readKeys: [%s], jwtSecret: %s, %s}
                types:
                  post: {reactions: [like, love], guests: true}
                  story: {}
                  diary: {likers: private}
                """.formatted(API_KEY, READ_KEY, SECRET, auth);
    }

    public static String of(String user) {
        return hs256(claims(user), SECRET);
    }

    public static String inScopes(String user, String... scopes) {
        return hs256(claims(user).put("plaudit_scopes", List.of(scopes)), SECRET);
    }

    public static JsonObject claims(Object user) {
        return JsonObject.of("sub", user, "exp", inSeconds(3600));
    }

    public static long inSeconds(int seconds) {
        return Instant.now().getEpochSecond() + seconds;
    }

    public static String hs256(JsonObject claims, String secret) {
        String content = content(JsonObject.of("alg", "HS256"), claims);
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return content + "." + base64(mac.doFinal(content.getBytes(UTF_8)));
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** RS256 or ES256, as the pair requires. */
    public static String signed(JsonObject claims, KeyPair pair, String keyId) throws GeneralSecurityException {
        boolean rsa = pair.getPublic().getAlgorithm().equals("RSA");
        return signed(claims, pair, keyId, rsa ? "RS256" : "ES256");
    }

    /** @param algorithm one of RS and ES */
    public static String signed(JsonObject claims, KeyPair pair, String keyId, String algorithm)
            throws GeneralSecurityException {
        String content = content(JsonObject.of("alg", algorithm, "kid", keyId), claims);
        Signature signature = Signature.getInstance(
                "SHA" + algorithm.substring(2) + (algorithm.startsWith("RS") ? "withRSA" : "withECDSAinP1363Format"));
        signature.initSign(pair.getPrivate());
        signature.update(content.getBytes(UTF_8));
        return content + "." + base64(signature.sign());
    }

    public static String unsigned(JsonObject claims) {
        return content(JsonObject.of("alg", "none"), claims) + ".";
    }

    public static KeyPair newPair(String algorithm) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(algorithm.equals("RSA") ? 2048 : 256);
        return generator.generateKeyPair();
    }

    public static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static String content(JsonObject header, JsonObject claims) {
        return base64(header.toBuffer().getBytes()) + "."
                + base64(claims.toBuffer().getBytes());
    }
}
