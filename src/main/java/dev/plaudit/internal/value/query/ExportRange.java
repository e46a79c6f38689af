package dev.plaudit.internal.value.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of an export. Null types or a null user match any.
 *
 * @param cursor null for the first page
 */
public record ExportRange(
        @Nullable List<String> types,
        @Nullable String user,
        @Nullable String cursor,
        int limit) {}
