package dev.plaudit.internal.auth;

import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.model.Word;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the callers that were turned away, in {@code plaudit_refusals_total}, and logs each reason at most every 30 s.
 * A refusal is no fault of the service, so it does not show in the status. Safe for any thread.
 */
public final class RefusalLog {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalLog.class);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(30);

    /** The texts are fixed, so nothing that a caller sent reaches the log. */
    public enum RefusalKind implements Word {
        NOT_BEARER("an Authorization header: it must be Bearer, then an API key or a token"),
        UNKNOWN_KEY("a credential: it is neither a known key nor a JWT"),
        JWT_NOT_SET("a JWT: neither auth.jwtSecret nor auth.jwtKeys is set"),
        BAD_SIGNATURE("a JWT: no key of auth.jwtSecret or auth.jwtKeys made its signature"),
        EXPIRED("a JWT: it has expired, or is not valid yet"),
        WRONG_ISSUER("a JWT: its iss is not auth.jwtIssuer"),
        WRONG_AUDIENCE("a JWT: its aud, or the client_id of an access token with no aud, is not auth.jwtAudience"),
        BAD_CLAIMS(
                "a JWT: its sub or exp is missing or malformed, or its claim of scopes is not a short list of strings"),
        SHARED_ADDRESS(
                "a guest at a loopback or private address. If that is a proxy's, all visitors share its limits: set http.trustedProxies"),
        BODIES_FULL("a large body: those in flight take all the memory that is set aside for them"),
        SUBSCRIPTIONS_FULL(
                "a subscription: those of the node, or of one address, take all the memory that is set aside for them"),
        BUFFERS_FULL("the slowest connection: unfinished messages and unread answers take all their memory"),
        TOO_SLOW("a connection: it took 30 s over one message, or read nothing for that long");

        private final String text;

        RefusalKind(String text) {
            this.text = text;
        }
    }

    private final Map<RefusalKind, Deadline> nextLines = new EnumMap<>(RefusalKind.class);
    private final Metrics metrics;

    public RefusalLog(Metrics metrics) {
        this.metrics = metrics;
    }

    public synchronized void report(RefusalKind reason) {
        metrics.refused(reason.word());
        Deadline nextLine = nextLines.get(reason);
        if (nextLine == null || nextLine.hasPassed()) {
            nextLines.put(reason, Deadline.after(LOG_INTERVAL));
            LOG.warn("Refused {}", reason.text);
        }
    }
}
