package dev.plaudit.internal.value.query;

/** A place in a ranking: just past the resource with that id and that many likes, or that score. */
public record RankPosition(RankBy by, long value, String id) {

    public static RankPosition of(RankBy by, String cursor) {
        return Cursor.read(cursor, 3, parts -> {
            if (RankBy.valueOf(parts.get(0)) != by) {
                throw new IllegalArgumentException();
            }
            return new RankPosition(by, Long.parseLong(parts.get(1)), parts.get(2));
        });
    }

    public String toCursor() {
        return Cursor.of(by, value, id);
    }
}
