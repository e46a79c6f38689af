package dev.plaudit.model;

/** What MySQL said of a user's like. It holds every change of the resource up to the version {@code asOf}. */
public record Fact(Stance stance, long asOf) {}
