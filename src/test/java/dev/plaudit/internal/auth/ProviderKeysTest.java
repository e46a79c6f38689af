package dev.plaudit.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.plaudit.config.SettingsException;
import dev.plaudit.testing.Programs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECPoint;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** End users' tokens that an identity provider has signed. */
class ProviderKeysTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start("");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC"})
    void aPemKeyAdmitsOnlyItsOwnTokensForThisService(String algorithm) throws Exception {
        KeyPair pair = Tokens.newPair(algorithm);
        String pem = "-----BEGIN PUBLIC KEY-----\r\n"
                + Base64.getMimeEncoder().encodeToString(pair.getPublic().getEncoded())
                + "\r\n-----END PUBLIC KEY-----\r\n";
        try (TestService node = trusting(Files.writeString(folder.resolve("key.pem"), pem))) {
            assertThat(List.of(
                            Tokens.signed(claims(), pair, "any"),
                            Tokens.signed(claims().put("aud", JsonArray.of("other", "likes")), pair, "any")))
                    .map(token -> status(node, token))
                    .containsOnly(200);
            assertThat(List.of(
                            Tokens.signed(claims().put("iss", "other"), pair, "any"),
                            Tokens.signed(claims().put("aud", "other"), pair, "any"),
                            Tokens.signed(Tokens.claims("me"), pair, "any"),
                            Tokens.signed(claims(), Tokens.newPair(algorithm), "any"),
                            Tokens.hs256(claims(), pem),
                            Tokens.unsigned(claims())))
                    .map(token -> status(node, token))
                    .containsOnly(401);
        }
    }

    @Test
    void eachSigningKeyOfAKeySetFileIsTrusted() throws Exception {
        KeyPair first = Tokens.newPair("RSA");
        KeyPair second = Tokens.newPair("RSA");
        JsonObject shared =
                JsonObject.of("kty", "oct", "alg", "HS256", "k", Tokens.base64(Tokens.SECRET.getBytes(UTF_8)));
        String keys = keySet(jwk(first, "1").put("alg", "RS256"), jwk(second, "2"), shared);
        try (TestService node = trusting(Files.writeString(folder.resolve("keys.json"), keys))) {
            assertThat(status(node, Tokens.signed(claims(), first, "1"))).isEqualTo(200);
            assertThat(status(node, Tokens.signed(claims(), second, "2"))).isEqualTo(200);
            assertThat(status(node, Tokens.hs256(claims(), Tokens.SECRET))).isEqualTo(401);
        }
    }

    @Test
    void aRotationIsFollowedAtOnceAndJunkDoesNotHammerTheProvider() throws Exception {
        KeyPair old = Tokens.newPair("RSA");
        KeyPair next = Tokens.newPair("RSA");
        AtomicReference<String> published = new AtomicReference<>(keySet(jwk(old, "old")));
        AtomicInteger fetches = new AtomicInteger();
        HttpServer provider = provider(published, fetches);
        try (TestService node =
                trusting("http://127.0.0.1:" + provider.getAddress().getPort() + "/keys")) {
            assertThat(status(node, Tokens.signed(claims(), old, "old"))).isEqualTo(200);

            published.set(keySet(jwk(next, "next")));
            assertThat(statusesAtOnce(node, next, "next")).containsOnly(200);
            assertThat(statusesAtOnce(node, old, "old")).containsOnly(401);
            assertThat(fetches).hasValueBetween(2, 3);
        } finally {
            provider.stop(0);
        }
    }

    @Test
    void cognitosAccessTokensNameTheirClientInPlaceOfAnAudience() throws Exception {
        KeyPair pair = Tokens.newPair("RSA");
        JsonObject access = Tokens.claims("me").put("iss", "provider").put("token_use", "access");
        try (TestService node = trusting(Files.writeString(folder.resolve("keys.json"), keySet(jwk(pair, "1"))))) {
            assertThat(status(node, Tokens.signed(access.put("client_id", "likes"), pair, "1")))
                    .isEqualTo(200);
            assertThat(status(node, Tokens.signed(access.copy().put("aud", "other"), pair, "1")))
                    .isEqualTo(401);
            assertThat(status(node, Tokens.signed(access.copy().put("token_use", "id"), pair, "1")))
                    .isEqualTo(401);
            assertThat(status(node, Tokens.signed(access.put("client_id", "other"), pair, "1")))
                    .isEqualTo(401);
        }
    }

    @Test
    void aTokenMayNameTheApplicationInAzpOnlyIfASettingListsIt() throws Exception {
        KeyPair pair = Tokens.newPair("RSA");
        Path keys = Files.writeString(folder.resolve("keys.json"), keySet(jwk(pair, "1")));
        JsonObject nameless = Tokens.claims("me").put("iss", "provider");
        String clerk = Tokens.signed(nameless.copy().put("azp", "https://example.com"), pair, "1");
        String keycloak = Tokens.signed(nameless.copy().put("azp", "likes").put("aud", "account"), pair, "1");
        try (TestService node = trusting(keys)) {
            assertThat(status(node, keycloak)).isEqualTo(401);
        }
        try (TestService node = SERVICE.another("""
        auth: {jwtKeys: '%s', jwtIssuer: provider, jwtAuthorizedParties: [likes, 'https://example.com']}
        types: {post: {}}
        """.formatted(keys))) {
            assertThat(List.of(clerk, keycloak))
                    .map(token -> status(node, token))
                    .containsOnly(200);
            assertThat(List.of(
                            Tokens.signed(nameless, pair, "1"),
                            Tokens.signed(claims().put("azp", "other"), pair, "1"),
                            Tokens.signed(nameless.copy().put("azp", "likes").put("iss", "other"), pair, "1")))
                    .map(token -> status(node, token))
                    .containsOnly(401);
        }
    }

    @Test
    void firebasesMapOfCertificatesIsRead() throws Exception {
        KeyStore.PrivateKeyEntry entry = expiredCertificate();
        String pem = "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'})
                        .encodeToString(entry.getCertificate().getEncoded())
                + "\n-----END CERTIFICATE-----\n";
        Path map = Files.writeString(
                folder.resolve("x509.json"), JsonObject.of("a1b2", pem).encodePrettily());
        try (TestService node = trusting(map)) {
            assertThat(status(node, Tokens.signed(claims(), pairOf(entry), "a1b2")))
                    .isEqualTo(200);
            assertThat(status(node, Tokens.signed(claims(), Tokens.newPair("RSA"), "a1b2")))
                    .isEqualTo(401);
            assertThat(status(node, Tokens.hs256(claims(), pem))).isEqualTo(401);
        }
    }

    @Test
    void aKeyServesWithNoAlgAndWithAnExpiredChain() throws Exception {
        KeyStore.PrivateKeyEntry entry = expiredCertificate();
        KeyPair rsa = pairOf(entry);
        JsonArray chain = JsonArray.of(
                Base64.getEncoder().encodeToString(entry.getCertificate().getEncoded()));
        KeyPair curve = Tokens.newPair("EC");
        ECPoint point = ((ECPublicKey) curve.getPublic()).getW();
        String keys = keySet(
                jwk(rsa, "expired").put("x5c", chain),
                jwk(rsa, "named").put("alg", "RS256"),
                jwk(rsa, "encrypts").put("use", "enc"),
                JsonObject.of("kty", "RSA", "kid", "chain", "x5c", chain),
                JsonObject.of(
                        "kty",
                        "EC",
                        "kid",
                        "curve",
                        "crv",
                        "P-256",
                        "x",
                        Tokens.base64(point.getAffineX().toByteArray()),
                        "y",
                        Tokens.base64(point.getAffineY().toByteArray())));
        try (TestService node = trusting(Files.writeString(folder.resolve("keys.json"), keys))) {
            assertThat(List.of(
                            Tokens.signed(claims(), rsa, "expired"),
                            Tokens.signed(claims(), rsa, "expired", "RS512"),
                            Tokens.signed(claims(), rsa, "chain"),
                            Tokens.signed(claims(), curve, "curve")))
                    .map(token -> status(node, token))
                    .containsExactly(200, 200, 200, 200);
            assertThat(List.of(
                            Tokens.signed(claims(), rsa, "named", "RS512"), Tokens.signed(claims(), rsa, "encrypts")))
                    .map(token -> status(node, token))
                    .containsExactly(401, 401);
        }
    }

    @Test
    void keysThatCannotBeUsedStopTheStart() throws IOException {
        Path empty = Files.writeString(folder.resolve("empty.json"), keySet());
        assertThatThrownBy(() -> ProviderKeys.read(empty.toString()))
                .hasMessageContaining("auth.jwtKeys holds no public signing key");
        Path unusable = Files.writeString(
                folder.resolve("unusable.json"),
                keySet(
                        JsonObject.of("kty", "RSA", "n", "AQAB"),
                        JsonObject.of("kty", "EC", "crv", "P-192", "alg", "ES256", "x", "AQAB", "y", "AQAB"),
                        JsonObject.of("kty", "oct", "alg", "HS256", "n", "AQAB", "k", "c2VjcmV0"),
                        JsonObject.of("kty", "oct", "alg", "RS256", "n", "AQAB", "k", "c2VjcmV0")));
        assertThatThrownBy(() -> ProviderKeys.read(unusable.toString()))
                .hasMessageContaining("auth.jwtKeys holds no public signing key");
        assertThatThrownBy(() -> trusting(folder.resolve("absent.pem")))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("auth.jwtKeys cannot be read");
    }

    private static TestService trusting(Object keys) {
        return SERVICE.another("""
                auth: {jwtKeys: '%s', jwtIssuer: provider, jwtAudience: likes}
                eventLoops: 2
                types: {post: {}}
                """.formatted(keys));
    }

    private KeyStore.PrivateKeyEntry expiredCertificate() throws IOException, GeneralSecurityException {
        Programs.run(
                folder,
                Programs.ofJdk("keytool"),
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=provider",
                "-startdate",
                "-2y",
                "-validity",
                1,
                "-alias",
                "key",
                "-keystore",
                "provider.p12",
                "-storepass",
                "not-a-secret");
        char[] password = "not-a-secret".toCharArray();
        return (KeyStore.PrivateKeyEntry)
                KeyStore.getInstance(folder.resolve("provider.p12").toFile(), password)
                        .getEntry("key", new KeyStore.PasswordProtection(password));
    }

    private static KeyPair pairOf(KeyStore.PrivateKeyEntry entry) {
        return new KeyPair(entry.getCertificate().getPublicKey(), entry.getPrivateKey());
    }

    private static JsonObject claims() {
        return Tokens.claims("me").put("iss", "provider").put("aud", "likes");
    }

    private static int status(TestService node, String token) {
        return node.api().as(token).call("GET", "/v1/resources/post/1").status();
    }

    private static List<Integer> statusesAtOnce(TestService node, KeyPair pair, String keyId)
            throws GeneralSecurityException {
        String token = Tokens.signed(claims().put("jti", "unseen"), pair, keyId);
        List<CompletableFuture<Integer>> calls = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> status(node, token), call -> new Thread(call).start()))
                .limit(8)
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }

    private static HttpServer provider(AtomicReference<String> published, AtomicInteger fetches) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/keys", exchange -> {
            fetches.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(published.get().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        return server;
    }

    private static JsonObject jwk(KeyPair pair, String keyId) {
        RSAPublicKey key = (RSAPublicKey) pair.getPublic();
        return JsonObject.of(
                "kty",
                "RSA",
                "kid",
                keyId,
                "n",
                Tokens.base64(key.getModulus().toByteArray()),
                "e",
                Tokens.base64(key.getPublicExponent().toByteArray()));
    }

    private static String keySet(JsonObject... keys) {
        return JsonObject.of("keys", List.of(keys)).encode();
    }
}
