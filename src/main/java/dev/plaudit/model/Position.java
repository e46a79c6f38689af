package dev.plaudit.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A place in a list of likes. Equal times go by the bytes of the id, as in both stores, and then by type. */
public record Position(Moment at, String id, String type) implements Comparable<Position> {
    @Override
    public int compareTo(Position other) {
        int order = Long.compare(at.micros(), other.at.micros());
        if (order == 0) {
            order = Arrays.compareUnsigned(id.getBytes(UTF_8), other.id.getBytes(UTF_8));
        }
        return order == 0 ? type.compareTo(other.type) : order;
    }
}
