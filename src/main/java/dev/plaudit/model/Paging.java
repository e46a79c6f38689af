package dev.plaudit.model;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a list is wanted: {@code limit} items after a position, or after skipping {@code offset}.
 * Stores are asked for one item more, which tells whether anything follows.
 */
public record Paging(Order order, int limit, @Nullable Position after, int offset) {
    public static final int MAX_LIMIT = 100;
    private static final int NUMBERED_ITEMS = 10_000;

    public enum Order implements Word {
        NEWEST,
        OLDEST;

        public Comparator<Position> comparator() {
            return this == NEWEST ? Comparator.reverseOrder() : Comparator.naturalOrder();
        }
    }

    public static Paging first(Order order, int limit) {
        return new Paging(order, limit, null, 0);
    }

    static Paging from(Fields fields) {
        Order order = fields.choice("order", Order.NEWEST);
        int limit = fields.number("limit", 20, 1, MAX_LIMIT);
        if (!fields.has("cursor")) {
            int lastPage = (NUMBERED_ITEMS - 1) / limit + 1;
            return new Paging(order, limit, null, (fields.number("page", 1, 1, lastPage) - 1) * limit);
        }
        if (fields.has("page")) {
            throw Problem.invalid("cursor and page cannot be used together");
        }
        return new Paging(order, limit, Cursor.read(fields.text("cursor"), 4, parts -> position(order, parts)), 0);
    }

    private static Position position(Order order, List<String> parts) {
        long micros = Long.parseLong(parts.get(1));
        if (Order.valueOf(parts.get(0)) != order || micros < 0 || micros >= 1L << 53) {
            throw new IllegalArgumentException();
        }
        return new Position(new Moment(micros), parts.get(2), parts.get(3));
    }

    public <T> Page<T> cut(List<T> found, Function<T, Position> position, boolean fresh) {
        if (found.size() <= limit) {
            return new Page<>(found, null, fresh);
        }
        Position last = position.apply(found.get(limit - 1));
        return new Page<>(found.subList(0, limit), Cursor.of(order, last.at().micros(), last.id(), last.type()), fresh);
    }
}
