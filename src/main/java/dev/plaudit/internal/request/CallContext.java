package dev.plaudit.internal.request;

import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.Requester;

/** @param deadline when the caller is told 503. It covers every step: the rate limit, scripts, loads and the barrier. */
public record CallContext(Deadline deadline, Requester requester) {}
