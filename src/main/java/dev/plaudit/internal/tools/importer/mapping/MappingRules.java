package dev.plaudit.internal.tools.importer.mapping;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The command-line options that say how rows are read.
 *
 * @param type for rows that have none
 * @param typeNames the type that each of the source's own codes stands for
 */
public record MappingRules(
        @Nullable String type, Map<String, String> typeNames, Map<ImportField, String> columns, TimeParser times) {}
