package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonValue;
import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A refusal that a caller may see, on any transport. Its detail never holds a secret or a dependency's own words. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public enum Kind implements Word {
        INVALID_REQUEST(400, "Bad Request"),
        UNAUTHORIZED(401, "Unauthorized"),
        FORBIDDEN(403, "Forbidden"),
        NOT_FOUND(404, "Not Found"),
        METHOD_NOT_ALLOWED(405, "Method Not Allowed"),
        CURSOR_EXPIRED(410, "Gone"),
        TOO_LARGE(413, "Content Too Large"),
        RATE_LIMITED(429, "Too Many Requests"),
        INTERNAL(500, "Internal Server Error"),
        UNAVAILABLE(503, "Service Unavailable"),
        BLOCKED(403, "Forbidden"),
        LOCKED(409, "Conflict"),
        LIMIT_REACHED(409, "Conflict"),
        DAILY_LIMIT(429, "Too Many Requests"),
        TOO_LATE(409, "Conflict"),
        TRASHED(409, "Conflict"),
        CONFLICT(409, "Conflict");

        private final int status;
        private final String title;

        Kind(int status, String title) {
            this.status = status;
            this.title = title;
        }
    }

    /** Tells apart refusals that share a kind, so that a client need not read the detail. */
    public enum Reason implements Word {
        /** 403: the caller's token does not list the resource's scope. */
        SCOPE,
        /** 404: the resource is deleted, but can come back. */
        TRASHED,
        /** 403: the type has {@code selfLikes: false}. */
        OWN_RESOURCE,
        /** 404: the type is {@code registered}, and the resource is not. */
        UNREGISTERED,
        /** 404: the id starts with none of the type's {@code idPrefixes}. */
        ID_PREFIX,
        /** 403: the type has {@code endUsers: read}. */
        READ_ONLY
    }

    private final Kind kind;
    private final @Nullable Reason reason;
    private final String detail;
    private final int retryAfter;

    public Problem(Kind kind, String detail) {
        this(kind, detail, 0, null);
    }

    private Problem(Kind kind, String detail, int retryAfter, @Nullable Throwable cause) {
        this(kind, null, detail, retryAfter, cause);
    }

    private Problem(Kind kind, @Nullable Reason reason, String detail, int retryAfter, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.kind = kind;
        this.reason = reason;
        this.detail = detail;
        this.retryAfter = retryAfter;
    }

    public static Problem invalid(String detail) {
        return new Problem(Kind.INVALID_REQUEST, detail);
    }

    public static Problem unauthorized(String detail) {
        return new Problem(Kind.UNAUTHORIZED, detail);
    }

    public static Problem forbidden(String detail) {
        return new Problem(Kind.FORBIDDEN, detail);
    }

    public static Problem rateLimited(String detail, int retryAfterSeconds) {
        return new Problem(Kind.RATE_LIMITED, detail, retryAfterSeconds, null);
    }

    public static Problem dailyLimit(String detail, int retryAfterSeconds) {
        return new Problem(Kind.DAILY_LIMIT, detail, retryAfterSeconds, null);
    }

    public static Problem notFound(String detail) {
        return new Problem(Kind.NOT_FOUND, detail);
    }

    public static Problem unavailable(String detail) {
        return unavailable(detail, null);
    }

    /** @param cause for the log only */
    public static Problem unavailable(String detail, @Nullable Throwable cause) {
        return new Problem(Kind.UNAVAILABLE, detail, 1, cause);
    }

    /** Anything that is not already a problem is a bug: it is logged, and the caller learns no more than that. */
    public static Problem of(Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        LoggerFactory.getLogger(Problem.class).error("Unexpected failure", failure);
        return internal(failure);
    }

    /** @param cause which has been logged, and is not shown to the caller */
    public static Problem internal(Throwable cause) {
        return new Problem(Kind.INTERNAL, "an unexpected error, which the service has logged", 0, cause);
    }

    /** The same refusal, with a reason. */
    public Problem because(Reason why) {
        return new Problem(kind, why, detail, retryAfter, getCause());
    }

    public Kind kind() {
        return kind;
    }

    public @Nullable Reason reason() {
        return reason;
    }

    public int status() {
        return kind.status;
    }

    /** The kind, as the JSON spells it. */
    public String code() {
        return kind.word();
    }

    public String detail() {
        return detail;
    }

    /** Seconds until a repeat is worth trying, or 0 if it never is. */
    public int retryAfter() {
        return retryAfter;
    }

    /** The RFC 9457 form. */
    @JsonValue
    public JsonObject toJson() {
        JsonObject json = new JsonObject()
                .put("status", kind.status)
                .put("title", kind.title)
                .put("detail", detail)
                .put("code", code());
        return reason == null ? json : json.put("reason", reason.word());
    }
}
