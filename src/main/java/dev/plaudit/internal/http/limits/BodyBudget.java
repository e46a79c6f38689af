package dev.plaudit.internal.http.limits;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.RefusalLog;
import dev.plaudit.model.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Bounds the bytes of the large requests that a node holds, from their first byte until their answer is written. Callers
 * without a key get half of it between them, and one end user two bodies of the largest size. Safe for any thread.
 */
public final class BodyBudget {
    /** A request up to this size is always taken. */
    public static final int SMALL_BYTES = 16 << 10;

    private static final long MAX_BYTES_PER_USER = 2 << 20;
    private static final Reservation NONE = () -> {};

    public interface Reservation {
        /** To be called once. */
        void release();
    }

    private final long maxBytes;
    private final RefusalLog refusals;
    private final Map<String, Long> bytesByUser = new HashMap<>();
    private long bytes;
    private long bytesWithoutKey;

    public BodyBudget(long maxBytes, RefusalLog refusals) {
        this.maxBytes = maxBytes;
        this.refusals = refusals;
    }

    /** Throws a 503 if there is no room. */
    public Reservation reserve(Caller caller, long length) {
        if (length <= SMALL_BYTES) {
            return NONE;
        }
        if (!tryAdd(caller, length)) {
            refusals.report(RefusalLog.RefusalKind.BODIES_FULL);
            throw Problem.unavailable("too many large requests are in flight");
        }
        return () -> add(caller, -length);
    }

    private synchronized boolean tryAdd(Caller caller, long length) {
        boolean fits = bytes + length <= maxBytes
                && (caller.hasKey()
                        || (bytesWithoutKey + length <= maxBytes / 2
                                && bytesByUser.getOrDefault(account(caller), 0L) + length <= MAX_BYTES_PER_USER));
        if (fits) {
            add(caller, length);
        }
        return fits;
    }

    private synchronized void add(Caller caller, long length) {
        bytes += length;
        if (!caller.hasKey()) {
            bytesWithoutKey += length;
            bytesByUser.merge(account(caller), length, (held, more) -> held + more == 0 ? null : held + more);
        }
    }

    /** Those with no credentials count as one user. */
    private static String account(Caller caller) {
        return Objects.requireNonNullElse(caller.user(), "");
    }
}
