package dev.plaudit.internal.auth;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.config.AuthSettings;
import dev.plaudit.config.Secret;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.Outage;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.auth.JWTOptions;
import io.vertx.ext.auth.PubSecKeyOptions;
import io.vertx.ext.auth.authentication.TokenCredentials;
import io.vertx.ext.auth.jwt.JWTAuth;
import io.vertx.ext.auth.jwt.JWTAuthOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Checks end users' JWTs against the shared secret or a provider's keys, and follows the provider as it rotates them. */
final class UserTokens {
    private static final Duration REFRESH = Duration.ofMinutes(10);

    /** A token that fails may be signed with a new key. It may also be junk, which must not hammer the provider. */
    private static final Duration MIN_REFRESH_INTERVAL = Duration.ofSeconds(10);

    /** For an issuer whose clock is ahead. {@link Credentials} checks the expiry again, with no leeway. */
    private static final int LEEWAY_SECONDS = 60;

    private final Vertx vertx;
    private final AuthSettings settings;
    private final Outage provider = new Outage("auth.jwtKeys");
    private volatile @Nullable JWTAuth verifier;
    private Deadline mayRefresh = Deadline.after(Duration.ZERO);
    private Future<Void> lastRefresh = succeededFuture();

    private UserTokens(Vertx vertx, AuthSettings settings) {
        this.vertx = vertx;
        this.settings = settings;
    }

    static Future<UserTokens> load(Vertx vertx, AuthSettings settings) {
        UserTokens tokens = new UserTokens(vertx, settings);
        if (settings.jwtSecret() != null) {
            JWTAuthOptions keys = signedWith(settings.jwtSecret());
            Secret previous = settings.jwtPreviousSecret();
            tokens.use(previous == null ? keys : keys.addPubSecKey(hs256(previous)));
        }
        if (settings.jwtKeys() == null) {
            return succeededFuture(tokens);
        }
        return tokens.readKeys()
                .map(tokens)
                .onSuccess(loaded -> vertx.setPeriodic(REFRESH.toMillis(), due -> tokens.refresh()));
    }

    static JWTAuthOptions signedWith(Secret secret) {
        return new JWTAuthOptions()
                .addPubSecKey(hs256(secret))
                .setJWTOptions(new JWTOptions().setLeeway(LEEWAY_SECONDS));
    }

    private static PubSecKeyOptions hs256(Secret secret) {
        return new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(secret.reveal());
    }

    /** Answers with the claims, or fails with a {@link RefusedCredential}. */
    Future<JsonObject> verify(String token) {
        return check(token)
                .recover(failure -> mayBeSignedWithANewKey(failure)
                        ? refresh().transform(refreshed -> check(token))
                        : failedFuture(failure));
    }

    private boolean mayBeSignedWithANewKey(Throwable failure) {
        return settings.jwtKeys() != null
                && failure instanceof RefusedCredential refused
                && refused.reason() == RefusalLog.RefusalKind.BAD_SIGNATURE;
    }

    private Future<JsonObject> check(String token) {
        JWTAuth current = verifier;
        return current == null
                ? failedFuture(new RefusedCredential(RefusalLog.RefusalKind.JWT_NOT_SET))
                : Futures.attempt(() -> current.authenticate(new TokenCredentials(token)))
                        .recover(failure -> failedFuture(new RefusedCredential(reason(failure))))
                        .map(user -> checkIssuerAndAudience(user.attributes().getJsonObject("accessToken")));
    }

    /** The library's own message can quote the token, so it is not passed on. */
    private static RefusalLog.RefusalKind reason(Throwable failure) {
        if (failure instanceof ClassCastException) {
            return RefusalLog.RefusalKind.BAD_CLAIMS;
        }
        return String.valueOf(failure.getMessage()).endsWith("token expired.")
                ? RefusalLog.RefusalKind.EXPIRED
                : RefusalLog.RefusalKind.BAD_SIGNATURE;
    }

    private JsonObject checkIssuerAndAudience(JsonObject claims) {
        if (settings.jwtIssuer() != null && !settings.jwtIssuer().equals(claims.getValue("iss"))) {
            throw new RefusedCredential(RefusalLog.RefusalKind.WRONG_ISSUER);
        }
        boolean isAuthorizedParty = claims.getValue("azp") instanceof String party
                && settings.jwtAuthorizedParties().contains(party);
        if (settings.namesApplication() && !isAuthorizedParty && !hasAudience(claims)) {
            throw new RefusedCredential(RefusalLog.RefusalKind.WRONG_AUDIENCE);
        }
        return claims;
    }

    private boolean hasAudience(JsonObject claims) {
        String wanted = settings.jwtAudience();
        // Cognito's access tokens have no aud, and name the application that they were issued to instead.
        Object audience = claims.getValue(
                "aud", "access".equals(claims.getValue("token_use")) ? claims.getValue("client_id") : null);
        return wanted != null
                && (wanted.equals(audience) || (audience instanceof JsonArray several && several.contains(wanted)));
    }

    /**
     * Tokens that come while the keys are being read wait for them, each on its own verticle's context. The old keys stay
     * if the new cannot be had.
     */
    private synchronized Future<Void> refresh() {
        if (mayRefresh.hasPassed()) {
            mayRefresh = Deadline.after(MIN_REFRESH_INTERVAL);
            lastRefresh = readKeys().andThen(provider::record);
        }
        return Future.fromCompletionStage(lastRefresh.toCompletionStage(), vertx.getOrCreateContext());
    }

    private Future<Void> readKeys() {
        return vertx.executeBlocking(() -> ProviderKeys.read(requireNonNull(settings.jwtKeys())), false)
                .onSuccess(this::use)
                .mapEmpty();
    }

    private void use(JWTAuthOptions keys) {
        verifier = JWTAuth.create(vertx, keys.setJWTOptions(new JWTOptions().setLeeway(LEEWAY_SECONDS)));
    }
}
