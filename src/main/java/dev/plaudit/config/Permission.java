package dev.plaudit.config;

import dev.plaudit.model.Word;

/** What a key may be used for. None implies another. */
public enum Permission implements Word {
    READ,
    WRITE,
    ADMIN,
    /** {@code /metrics} and {@code /v1/status}. */
    METRICS
}
