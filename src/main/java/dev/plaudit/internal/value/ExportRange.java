package dev.plaudit.internal.value;

import org.jspecify.annotations.Nullable;

/**
 * One page of an export. A null type or user matches any.
 *
 * @param cursor null for the first page
 */
public record ExportRange(
        @Nullable String type,
        @Nullable String user,
        @Nullable String cursor,
        int limit) {}
