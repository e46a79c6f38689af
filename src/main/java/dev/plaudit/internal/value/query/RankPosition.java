package dev.plaudit.internal.value.query;

/** A place in a ranking: just past the resource with that id and that value to be ranked by. */
public record RankPosition(RankBy by, double value, String id) {

    public static RankPosition of(RankBy by, String cursor) {
        return Cursor.read(cursor, 3, parts -> {
            double value = Double.parseDouble(parts.get(1));
            if (RankBy.valueOf(parts.get(0)) != by || !Double.isFinite(value)) {
                throw new IllegalArgumentException();
            }
            return new RankPosition(by, value, parts.get(2));
        });
    }

    public String toCursor() {
        return Cursor.of(by, value, id);
    }
}
