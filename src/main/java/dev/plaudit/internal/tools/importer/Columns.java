package dev.plaudit.internal.tools.importer;

import static java.util.stream.Collectors.joining;

import dev.plaudit.internal.tools.importer.source.Cell;
import dev.plaudit.internal.tools.importer.source.Row;
import dev.plaudit.model.Problem;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which column gives which field, for one list of names. */
final class Columns {

    /** What the rows hold. Only the exact shapes of an export count as owners or profiles, never a like with a gap. */
    enum Shape {
        LIKE,
        OWNER,
        PROFILE,
        EVENT
    }

    private final List<String> names;
    private final Map<Field, Integer> positions = new EnumMap<>(Field.class);
    private final Shape shape;

    /**
     * @param chosen the operator's own choices; an empty name leaves the field without a column
     * @throws Problem if two columns could be the same field
     */
    Columns(List<String> names, Map<Field, String> chosen) {
        this.names = names;
        boolean event = names.contains("eventId");
        List<String> taken = chosen.values().stream().map(Field::plain).toList();
        for (Field field : Field.values()) {
            String choice = chosen.get(field);
            if (choice != null) {
                // An exact match comes first, so that user_id and userId in one file can be told apart.
                if (!choice.isEmpty() && !find(field, choice::equals)) {
                    find(field, name -> Field.plain(name).equals(Field.plain(choice)));
                }
            } else if (event && field == Field.RESOURCE) {
                find(field, "id"::equals);
            } else {
                find(field, name -> field.goesBy(Field.plain(name)) && !taken.contains(Field.plain(name)));
            }
        }
        this.shape = event ? Shape.EVENT : shapeByFields();
    }

    private boolean find(Field field, Predicate<String> matches) {
        List<Integer> found =
                positions().filter(i -> matches.test(names.get(i))).toList();
        if (found.size() > 1) {
            throw Problem.invalid(field + " could be any of the columns " + listed(found.stream())
                    + "; choose one with --column " + field + "=NAME");
        }
        found.forEach(position -> positions.put(field, position));
        return !found.isEmpty();
    }

    private Shape shapeByFields() {
        if (has(Field.PROFILE_NAME) && !has(Field.RESOURCE) && !has(Field.LIKED_AT)) {
            return Shape.PROFILE;
        }
        boolean onlyOwner = positions.size() == names.size()
                && EnumSet.of(Field.TYPE, Field.RESOURCE, Field.OWNER).containsAll(positions.keySet());
        return onlyOwner && has(Field.OWNER) && has(Field.TYPE) ? Shape.OWNER : Shape.LIKE;
    }

    Shape shape() {
        return shape;
    }

    boolean has(Field field) {
        return positions.containsKey(field);
    }

    Cell cell(Row row, Field field) {
        Integer position = positions.get(field);
        return position == null ? Cell.EMPTY : row.cells().get(position);
    }

    Problem missing(String what, String remedy) {
        return Problem.invalid("no column " + what + " among those found: " + listed(positions()) + "; " + remedy);
    }

    /** Such as {@code resource <- "item_id", user <- "user_id"; ignored: "id"}. */
    String explain() {
        String ignored = listed(positions().filter(i -> !positions.containsValue(i)));
        return positions.entrySet().stream()
                        .map(entry -> entry.getKey() + " <- " + Shown.value(names.get(entry.getValue())))
                        .collect(joining(", "))
                + (ignored.isEmpty() ? "" : "; ignored: " + ignored);
    }

    private Stream<Integer> positions() {
        return IntStream.range(0, names.size()).boxed();
    }

    private String listed(Stream<Integer> some) {
        return some.limit(25).map(i -> Shown.value(names.get(i))).collect(joining(", "));
    }
}
