package dev.plaudit.chaos.history;

/** A write that was answered with {@code locked} or {@code blocked}. */
public record Refusal(Intent intent, String code, long sent, long ended) {}
