package dev.plaudit.config;

/** What a key may be used for. None implies another. */
public enum Permission {
    READ,
    WRITE,
    ADMIN,
    /** {@code /metrics} and {@code /v1/status}. */
    METRICS
}
