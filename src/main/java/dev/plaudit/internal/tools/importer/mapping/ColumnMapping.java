package dev.plaudit.internal.tools.importer.mapping;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.model.Problem;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which column gives which field, for one list of names. */
public final class ColumnMapping {
    private final List<String> names;
    private final Map<ImportField, Integer> positions = new EnumMap<>(ImportField.class);
    private final List<Integer> unexplained;
    private final RowShape shape;

    /** @throws Problem if two columns could be the same field */
    public ColumnMapping(List<String> names, MappingRules rules) {
        this.names = names;
        boolean event = names.contains("eventId");
        Set<ImportField> ownFields = RowShape.ownFields(names);
        // When a user acted is also when they liked, or when the row was deleted, so that column stays free.
        Set<String> taken = normalised(Stream.concat(
                rules.columns().entrySet().stream()
                        .filter(choice -> choice.getKey() != ImportField.AT)
                        .map(Map.Entry::getValue),
                rules.ignoredColumns().stream()));
        Predicate<String> free = name -> !taken.contains(ImportField.normalised(name));
        List<String> ownNames = ownFields.stream().map(ImportField::toString).toList();
        for (ImportField field : ImportField.values()) {
            String choice = rules.columns().get(field);
            if (choice != null) {
                // An exact match comes first, so that user_id and userId in one file can be told apart.
                if (!choice.isEmpty() && !find(field, choice::equals)) {
                    find(field, name -> ImportField.normalised(name).equals(ImportField.normalised(choice)));
                }
            } else if (event && field == ImportField.RESOURCE) {
                find(field, "id"::equals);
            } else if (ownFields.contains(field)) {
                find(field, free.and(field.toString()::equals));
            } else {
                // In Plaudit's own lines, createdAt is the resource's and not the like's.
                find(field, free.and(field::hasAlias).and(name -> !ownNames.contains(name)));
            }
        }
        this.shape = event
                ? RowShape.EVENT
                : names.contains(RowShape.DIFFERENCE_KEY) ? RowShape.DIFFERENCE : shapeByFields(rules);
        this.unexplained = shape == RowShape.LIKE || shape == RowShape.ATTRIBUTES ? unexplained(rules) : List.of();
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

    private RowShape shapeByFields(MappingRules rules) {
        if (has(ImportField.PROFILE_NAME) && !has(ImportField.RESOURCE) && !has(ImportField.LIKED_AT)) {
            return RowShape.PROFILE;
        }
        if (!has(ImportField.USER) && hasAttributes()) {
            // Without a base, a column that is left over may well be the user's.
            boolean noLikes = has(ImportField.BASE)
                    || rules.leavesOut(ImportField.USER)
                    || unexplained(rules).isEmpty();
            return noLikes ? RowShape.ATTRIBUTES : RowShape.LIKE;
        }
        boolean onlyOwner = positions.size() == names.size()
                && EnumSet.of(ImportField.TYPE, ImportField.RESOURCE, ImportField.OWNER)
                        .containsAll(positions.keySet());
        return onlyOwner && has(ImportField.OWNER) && has(ImportField.TYPE) ? RowShape.ATTRIBUTES : RowShape.LIKE;
    }

    private List<Integer> unexplained(MappingRules rules) {
        Set<String> filters = normalised(rules.where().keySet().stream());
        return unusedPositions()
                .filter(i -> !filters.contains(ImportField.normalised(names.get(i))))
                .filter(i -> rules.ignoredColumns().stream()
                        .noneMatch(ignored -> ImportField.isWithin(names.get(i), ignored)))
                .filter(i -> Stream.of(ImportField.values())
                        .noneMatch(field -> rules.leavesOut(field) && field.hasAlias(names.get(i))))
                .toList();
    }

    public RowShape shape() {
        return shape;
    }

    public boolean has(ImportField field) {
        return positions.containsKey(field);
    }

    public boolean hasAttributes() {
        return !Collections.disjoint(positions.keySet(), ImportField.ATTRIBUTES);
    }

    public String nameOf(ImportField field) {
        return names.get(requireNonNull(positions.get(field)));
    }

    /** The positions of the columns that serve no field, and that no option mentions. */
    public List<Integer> unexplained() {
        return unexplained;
    }

    Cell cell(InputRow row, ImportField field) {
        Integer position = positions.get(field);
        return position == null ? Cell.EMPTY : row.cells().get(position);
    }

    public Problem missing(String what, String remedy) {
        return Problem.invalid("no column " + what + " among those found: " + listed(positions()) + "; " + remedy);
    }

    /** Such as {@code resource <- "item_id", user <- "user_id"; ignored: "id"}. */
    public String explain(MappingRules rules) {
        Set<String> filters = normalised(rules.where().keySet().stream());
        Predicate<Integer> isFilter = i -> filters.contains(ImportField.normalised(names.get(i)));
        String filtering = listed(positions().filter(isFilter));
        String ignored = listed(unusedPositions().filter(isFilter.negate()));
        return positions.entrySet().stream()
                        .map(entry -> entry.getKey() + " <- " + TerminalText.value(names.get(entry.getValue())))
                        .collect(joining(", "))
                + (filtering.isEmpty() ? "" : "; rows chosen by: " + filtering)
                + (ignored.isEmpty() ? "" : "; ignored: " + ignored);
    }

    private Stream<Integer> positions() {
        return IntStream.range(0, names.size()).boxed();
    }

    private Stream<Integer> unusedPositions() {
        return positions().filter(i -> !positions.containsValue(i));
    }

    private String listed(Stream<Integer> some) {
        return TerminalText.values(some.map(names::get));
    }

    private static Set<String> normalised(Stream<String> columnNames) {
        return columnNames.map(ImportField::normalised).collect(Collectors.toSet());
    }
}
