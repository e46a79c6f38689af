package dev.plaudit.internal.value.write;

import org.jspecify.annotations.Nullable;

/** @param json null deletes the profile */
public record ProfileEdit(String user, @Nullable String json, long version) {}
