package dev.plaudit.internal.value;

import dev.plaudit.model.Problem;

/** In a feed, in place of an item that the caller may not read. */
public record RefusedItem(String type, String id, Problem error) {}
