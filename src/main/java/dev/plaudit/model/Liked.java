package dev.plaudit.model;

/** An item of a user's history. */
public record Liked(String type, String id, String reaction, Moment likedAt) {
    public Position position() {
        return new Position(likedAt, id, type);
    }
}
