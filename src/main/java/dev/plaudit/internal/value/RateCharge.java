package dev.plaudit.internal.value;

/** Takes {@code cost} from an account's allowance for this minute, which all nodes share. */
public record RateCharge(String account, int cost, int perMinute) {}
