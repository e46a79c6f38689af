package dev.plaudit.internal.tools.importer;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the operator said about how to read the rows.
 *
 * @param type for rows that have none
 * @param typeNames the type that each of the source's own codes stands for
 */
public record Reading(@Nullable String type, Map<String, String> typeNames, Map<Field, String> columns, Times times) {}
