package dev.plaudit.internal.tools.importer.mapping;

import static java.util.stream.Collectors.joining;

import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.model.Problem;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which column gives which field, for one list of names. */
public final class ColumnMapping {

    /** What the rows hold. Only the exact shapes of an export count as owners or profiles, never a like with a missing cell. */
    public enum Shape {
        LIKE,
        OWNER,
        PROFILE,
        EVENT
    }

    private final List<String> names;
    private final Map<ImportField, Integer> positions = new EnumMap<>(ImportField.class);
    private final Shape shape;

    /**
     * @param chosen the operator's own choices; an empty name leaves the field without a column
     * @throws Problem if two columns could be the same field
     */
    public ColumnMapping(List<String> names, Map<ImportField, String> chosen) {
        this.names = names;
        boolean event = names.contains("eventId");
        List<String> taken =
                chosen.values().stream().map(ImportField::normalised).toList();
        for (ImportField field : ImportField.values()) {
            String choice = chosen.get(field);
            if (choice != null) {
                // An exact match comes first, so that user_id and userId in one file can be told apart.
                if (!choice.isEmpty() && !find(field, choice::equals)) {
                    find(field, name -> ImportField.normalised(name).equals(ImportField.normalised(choice)));
                }
            } else if (event && field == ImportField.RESOURCE) {
                find(field, "id"::equals);
            } else {
                find(
                        field,
                        name -> field.hasAlias(ImportField.normalised(name))
                                && !taken.contains(ImportField.normalised(name)));
            }
        }
        this.shape = event ? Shape.EVENT : shapeByFields();
    }

    private boolean find(ImportField field, Predicate<String> matches) {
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
        if (has(ImportField.PROFILE_NAME) && !has(ImportField.RESOURCE) && !has(ImportField.LIKED_AT)) {
            return Shape.PROFILE;
        }
        boolean onlyOwner = positions.size() == names.size()
                && EnumSet.of(ImportField.TYPE, ImportField.RESOURCE, ImportField.OWNER)
                        .containsAll(positions.keySet());
        return onlyOwner && has(ImportField.OWNER) && has(ImportField.TYPE) ? Shape.OWNER : Shape.LIKE;
    }

    public Shape shape() {
        return shape;
    }

    public boolean has(ImportField field) {
        return positions.containsKey(field);
    }

    Cell cell(InputRow row, ImportField field) {
        Integer position = positions.get(field);
        return position == null ? Cell.EMPTY : row.cells().get(position);
    }

    public Problem missing(String what, String remedy) {
        return Problem.invalid("no column " + what + " among those found: " + listed(positions()) + "; " + remedy);
    }

    /** Such as {@code resource <- "item_id", user <- "user_id"; ignored: "id"}. */
    public String explain() {
        String ignored = listed(positions().filter(i -> !positions.containsValue(i)));
        return positions.entrySet().stream()
                        .map(entry -> entry.getKey() + " <- " + TerminalText.value(names.get(entry.getValue())))
                        .collect(joining(", "))
                + (ignored.isEmpty() ? "" : "; ignored: " + ignored);
    }

    private Stream<Integer> positions() {
        return IntStream.range(0, names.size()).boxed();
    }

    private String listed(Stream<Integer> some) {
        return some.limit(25).map(i -> TerminalText.value(names.get(i))).collect(joining(", "));
    }
}
