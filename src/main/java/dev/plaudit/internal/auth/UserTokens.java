package dev.plaudit.internal.auth;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.config.AuthSettings;
import dev.plaudit.config.Secret;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.Outage;
import dev.plaudit.model.Problem;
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
    private static final Duration SOONEST_REFRESH = Duration.ofSeconds(10);

    /** For an issuer whose clock is ahead. Expiry is judged apart, with none. */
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
            tokens.use(signedWith(settings.jwtSecret()));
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
                .addPubSecKey(new PubSecKeyOptions().setAlgorithm("HS256").setBuffer(secret.reveal()))
                .setJWTOptions(new JWTOptions().setLeeway(LEEWAY_SECONDS));
    }

    /** Answers with the claims. The library's reason for a refusal can quote the token, so it is not passed on. */
    Future<JsonObject> verify(String token) {
        return check(token)
                .recover(failure -> settings.jwtKeys() != null
                        ? refresh().compose(refreshed -> check(token))
                        : failedFuture(failure))
                .recover(
                        failure -> failedFuture(Problem.unauthorized("the key or token is not valid, or has expired")));
    }

    private Future<JsonObject> check(String token) {
        JWTAuth current = verifier;
        return current == null
                ? failedFuture("no JWT setting")
                : Futures.attempt(() -> current.authenticate(new TokenCredentials(token)))
                        .map(user -> user.attributes().getJsonObject("accessToken"))
                        .expecting(this::isForUs);
    }

    private boolean isForUs(JsonObject claims) {
        Object audience = claims.getValue("aud");
        return (settings.jwtIssuer() == null || settings.jwtIssuer().equals(claims.getValue("iss")))
                && (settings.jwtAudience() == null
                        || settings.jwtAudience().equals(audience)
                        || (audience instanceof JsonArray several && several.contains(settings.jwtAudience())));
    }

    /**
     * Tokens that come while the keys are being read wait for them, each on its own verticle's context. The old keys stay
     * if the new cannot be had.
     */
    private synchronized Future<Void> refresh() {
        if (mayRefresh.hasPassed()) {
            mayRefresh = Deadline.after(SOONEST_REFRESH);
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
