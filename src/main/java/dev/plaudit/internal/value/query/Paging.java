package dev.plaudit.internal.value.query;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Word;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a list is wanted: {@code limit} items after a position, or after skipping {@code offset}.
 * Stores are asked for one item more, which tells whether anything follows.
 */
public record Paging(Order order, int limit, @Nullable Position after, int offset) {
    public static final int MAX_LIMIT = 100;
    private static final int MAX_SCANNED = 2000;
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

    /** The highest page number that may be asked for. Pages beyond it take a cursor. */
    public static int lastPage(int limit) {
        return (NUMBERED_ITEMS - 1) / limit + 1;
    }

    public static Paging numbered(Order order, int limit, int page) {
        return new Paging(order, limit, null, (page - 1) * limit);
    }

    public static Paging after(Order order, int limit, String cursor) {
        return new Paging(order, limit, Cursor.read(cursor, 4, parts -> position(order, parts)), 0);
    }

    /** The newest likes before that time, or the oldest from it on. */
    public static Paging startingAt(Order order, int limit, Moment start) {
        if (start.micros() < 0 || start.micros() >= 1L << 53) {
            throw Problem.invalid("start must be from 1970 to 2255");
        }
        return new Paging(order, limit, new Position(start, "", ""), 0);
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
        return new Page<>(found.subList(0, limit), cursorAt(position.apply(found.get(limit - 1))), fresh);
    }

    /** The items to look at for a page under a filter that no index serves. */
    public Paging scan() {
        return new Paging(order, MAX_SCANNED, after, 0);
    }

    /** @param scanned what {@link #scan} found. The page may be short, or empty, while more follows. */
    public <T> Page<T> cutFiltered(
            List<T> scanned, Predicate<T> filter, Function<T, Position> position, boolean fresh) {
        List<T> found = scanned.stream().limit(MAX_SCANNED).filter(filter).toList();
        return found.size() > limit || scanned.size() <= MAX_SCANNED
                ? cut(found, position, fresh)
                : new Page<>(found, cursorAt(position.apply(scanned.get(MAX_SCANNED - 1))), fresh);
    }

    /** The cursor of the page that follows that position. */
    public String cursorAt(Position last) {
        return Cursor.of(order, last.at().micros(), last.id(), last.type());
    }
}
