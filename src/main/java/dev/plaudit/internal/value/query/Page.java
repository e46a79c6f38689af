package dev.plaudit.internal.value.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param fresh whether it holds every change that was acknowledged before the request */
public record Page<T>(List<T> items, @Nullable String next, boolean fresh) {}
