package dev.plaudit.internal.like.cache;

/** The three ways to the cache in Redis, which belong together. */
public record EntryCache(EntryReader reader, EntryLoader loader, StoredLikeLookup storedLikes) {}
