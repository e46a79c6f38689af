package dev.plaudit.config;

/** A key, a password, or a URL that may hold one. Printing it shows nothing. */
public record Secret(String reveal) {
    @Override
    public String toString() {
        return "***";
    }
}
