package dev.plaudit.internal.auth;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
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
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells callers apart by their keys and tokens, and makes guests. A node's HTTP verticles share one. */
public final class Credentials {
    /** A guest has no way to log in again, so the token has to last. */
    private static final Duration GUEST_LIFE = Duration.ofDays(5 * 365);

    private static final String GUEST_PREFIX = "guest:";
    private static final int MAX_SCOPES = 200;
    private static final int BYTES_PER_SCOPE = 64;

    /** @param results of the writes that came with the request, if any did */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Guest(String user, String token, @Nullable List<Object> results) {}

    private final boolean open;
    private final String scopesClaim;
    private final RefusalLog refusals;
    private final KeyRing keys;
    private final JWTAuth guests;
    private final UserTokens users;

    /** Checking an elliptic-curve signature takes far longer than a like. */
    private final Cache<String, Caller> verified = Caffeine.newBuilder()
            .maximumWeight(8 << 20)
            .<String, Caller>weigher((token, caller) ->
                    token.length() + BYTES_PER_SCOPE * caller.scopes().size())
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    private Credentials(Vertx vertx, AuthSettings settings, Secret guestKey, UserTokens users, RefusalLog refusals) {
        this.refusals = refusals;
        this.open = settings.isOpen();
        this.scopesClaim = settings.jwtScopesClaim();
        this.keys = new KeyRing(settings);
        this.guests = JWTAuth.create(vertx, UserTokens.signedWith(guestKey));
        this.users = users;
    }

    public static Future<Credentials> load(Vertx vertx, AuthSettings settings, Secret guestKey, RefusalLog refusals) {
        return UserTokens.load(vertx, settings)
                .map(users -> new Credentials(vertx, settings, guestKey, users, refusals));
    }

    public Future<Caller> identify(HttpServerRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (open || header == null) {
            return succeededFuture(open ? KeyRing.OPEN : Caller.NOBODY);
        }
        return Futures.attempt(() -> identify(bearer(header)));
    }

    /** Nobody, if the header holds none of the keys. For the bridges, which take no tokens. */
    public Caller identifyKey(String authorization) {
        Caller caller = keyHolder(bearer(authorization));
        if (!caller.hasKey()) {
            refusals.report(RefusalLog.RefusalKind.UNKNOWN_KEY);
        }
        return caller;
    }

    /** Fails with a 401, whose reason it logs. */
    public Future<Caller> identify(String token) {
        Caller keyHolder = keyHolder(token);
        if (keyHolder.hasKey()) {
            return succeededFuture(keyHolder);
        }
        Caller known = verified.getIfPresent(token);
        if (known != null && !known.hasExpired()) {
            return succeededFuture(known);
        }
        return Futures.attempt(() -> verify(token))
                .onSuccess(caller -> verified.put(token, caller))
                .recover(failure ->
                        failedFuture(failure instanceof RefusedCredential refused ? report(refused) : failure));
    }

    Guest newGuest(UUID id) {
        String user = GUEST_PREFIX + id;
        JWTOptions options = new JWTOptions().setSubject(user).setExpiresInSeconds((int) GUEST_LIFE.toSeconds());
        return new Guest(user, guests.generateToken(new JsonObject(), options), null);
    }

    private String bearer(String authorization) {
        if (!authorization.regionMatches(true, 0, "Bearer ", 0, 7)) {
            throw report(new RefusedCredential(
                    RefusalLog.RefusalKind.NOT_BEARER, "Authorization must be Bearer, then an API key or a token"));
        }
        return authorization.substring(7).strip();
    }

    /** Nobody, if it is none of the keys. */
    private Caller keyHolder(String key) {
        return open ? KeyRing.OPEN : keys.holderOf(key);
    }

    private Problem report(RefusedCredential refused) {
        refusals.report(refused.reason());
        return refused.toProblem();
    }

    /** A signature that fails is costly, so the guests' key is tried only on what may be a guest's token. */
    private Future<Caller> verify(String token) {
        if (!unverifiedClaims(token).contains(GUEST_PREFIX)) {
            return verifyUser(token);
        }
        return Futures.attempt(() -> guests.authenticate(new TokenCredentials(token)))
                .compose(
                        guest -> succeededFuture(
                                caller(Caller.Category.GUEST, guest.attributes().getJsonObject("accessToken"))),
                        notAGuest -> verifyUser(token));
    }

    private Future<Caller> verifyUser(String token) {
        return users.verify(token).map(claims -> caller(Caller.Category.USER, claims));
    }

    private static String unverifiedClaims(String token) {
        String[] parts = token.split("\\.", -1);
        try {
            if (parts.length == 3) {
                return new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8);
            }
        } catch (IllegalArgumentException notBase64) {
            // Refused below.
        }
        throw new RefusedCredential(RefusalLog.RefusalKind.UNKNOWN_KEY);
    }

    private Caller caller(Caller.Category category, JsonObject claims) {
        if (!(claims.getValue("exp") instanceof Number expires)) {
            throw new RefusedCredential(RefusalLog.RefusalKind.BAD_CLAIMS, "the token must have an exp claim");
        }
        long seconds = Math.max(0, Math.min(expires.longValue(), 1L << 36));
        Caller caller = new Caller(
                category,
                null,
                subject(claims),
                Instant.ofEpochSecond(seconds),
                category == Caller.Category.USER ? scopes(claims) : Set.of(),
                null);
        if (caller.hasExpired()) {
            throw new RefusedCredential(RefusalLog.RefusalKind.EXPIRED, "the token has expired");
        }
        return caller;
    }

    /** A name that no scope could have, as a provider's groups may, matches none and does no harm. */
    private Set<String> scopes(JsonObject claims) {
        Object claim = claims.getValue(scopesClaim);
        if (claim == null) {
            return Set.of();
        }
        if (!(claim instanceof JsonArray names)
                || names.size() > MAX_SCOPES
                || !names.stream().allMatch(String.class::isInstance)) {
            throw new RefusedCredential(
                    RefusalLog.RefusalKind.BAD_CLAIMS,
                    "the token's " + scopesClaim + " must be a list of at most " + MAX_SCOPES + " strings");
        }
        return names.stream().map(String.class::cast).collect(Collectors.toUnmodifiableSet());
    }

    private static String subject(JsonObject claims) {
        try {
            return Fields.of("the token", claims).user("sub");
        } catch (Problem malformed) {
            throw new RefusedCredential(RefusalLog.RefusalKind.BAD_CLAIMS, "the token's " + malformed.detail());
        }
    }
}
