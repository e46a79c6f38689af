package dev.plaudit.internal.auth;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.config.AuthSettings;
import dev.plaudit.config.Secret;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Tells callers apart by their keys and tokens, and makes guests. A node's HTTP verticles share one. */
public final class Credentials {
    /** A guest has no way to log in again, so the token has to last. */
    private static final Duration GUEST_LIFE = Duration.ofDays(5 * 365);

    record Guest(String user, String token) {}

    private final boolean open;
    private final List<byte[]> apiKeys;
    private final List<byte[]> readKeys;
    private final JWTAuth guests;
    private final UserTokens users;

    /** Checking an elliptic-curve signature takes far longer than a like. */
    private final Cache<String, Caller> verified = Caffeine.newBuilder()
            .maximumWeight(8 << 20)
            .<String, Caller>weigher((token, caller) -> token.length())
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    private Credentials(Vertx vertx, AuthSettings settings, Secret guestKey, UserTokens users) {
        this.open = settings.isOpen();
        this.apiKeys = bytes(settings.apiKeys());
        this.readKeys = bytes(settings.readKeys());
        this.guests = JWTAuth.create(vertx, UserTokens.signedWith(guestKey));
        this.users = users;
    }

    public static Future<Credentials> load(Vertx vertx, AuthSettings settings, Secret guestKey) {
        return UserTokens.load(vertx, settings).map(users -> new Credentials(vertx, settings, guestKey, users));
    }

    public Future<Caller> identify(HttpServerRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (open || header == null) {
            return succeededFuture(open ? Caller.BACKEND : Caller.NOBODY);
        }
        return Futures.attempt(() -> identify(bearer(header)));
    }

    public static String bearer(String authorization) {
        if (!authorization.regionMatches(true, 0, "Bearer ", 0, 7)) {
            throw Problem.unauthorized("Authorization must be Bearer, then an API key or a token");
        }
        return authorization.substring(7).strip();
    }

    /** Nobody, if it is none of the keys. */
    public Caller keyHolder(String key) {
        byte[] offered = key.getBytes(UTF_8);
        if (open || isAmong(apiKeys, offered)) {
            return Caller.BACKEND;
        }
        return isAmong(readKeys, offered) ? Caller.READER : Caller.NOBODY;
    }

    public Future<Caller> identify(String token) {
        Caller keyHolder = keyHolder(token);
        if (keyHolder.kind() != Caller.Kind.NOBODY) {
            return succeededFuture(keyHolder);
        }
        Caller known = verified.getIfPresent(token);
        return (known != null ? succeededFuture(known) : verify(token).onSuccess(caller -> verified.put(token, caller)))
                .compose(caller -> caller.hasExpired()
                        ? failedFuture(Problem.unauthorized("the token has expired"))
                        : succeededFuture(caller));
    }

    Guest newGuest() {
        String user = "guest:" + UUID.randomUUID();
        JWTOptions options = new JWTOptions().setSubject(user).setExpiresInSeconds((int) GUEST_LIFE.toSeconds());
        return new Guest(user, guests.generateToken(new JsonObject(), options));
    }

    private Future<Caller> verify(String token) {
        return Futures.attempt(() -> guests.authenticate(new TokenCredentials(token)))
                .map(guest -> caller(Caller.Kind.GUEST, guest.attributes().getJsonObject("accessToken")))
                .recover(notAGuest -> users.verify(token).map(claims -> caller(Caller.Kind.USER, claims)));
    }

    private static Caller caller(Caller.Kind kind, JsonObject claims) {
        if (!(claims.getValue("exp") instanceof Number expires)) {
            throw Problem.unauthorized("the token must have an exp claim");
        }
        try {
            long seconds = Math.max(0, Math.min(expires.longValue(), 1L << 36));
            return new Caller(kind, Fields.of("the token", claims).user("sub"), Instant.ofEpochSecond(seconds));
        } catch (Problem unfit) {
            throw Problem.unauthorized("the token's " + unfit.detail());
        }
    }

    /** The time taken depends on the length of what was offered, and on nothing in the keys. */
    private static boolean isAmong(List<byte[]> keys, byte[] offered) {
        boolean found = false;
        for (byte[] key : keys) {
            found |= MessageDigest.isEqual(offered, key);
        }
        return found;
    }

    private static List<byte[]> bytes(List<Secret> keys) {
        return keys.stream().map(key -> key.reveal().getBytes(UTF_8)).toList();
    }
}
