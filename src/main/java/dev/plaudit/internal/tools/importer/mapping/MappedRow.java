package dev.plaudit.internal.tools.importer.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row's values, checked. Each method throws a problem that names the field, the rule and the value. */
public record MappedRow(InputRow row, ColumnMapping columns, MappingRules rules) {
    private static final Pattern CODE = Pattern.compile("\\d+");

    /** With a decimal point or comma. */
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9}|\\d{0,9}[.,]\\d{1,40})([Ee][-+]?\\d\\d?)?");

    /** A mark may group thousands, and an exponent may hide lost digits. No amount is above 1,000. */
    private static final Pattern DOUBTFUL_BASE = Pattern.compile("\\d+[.,]\\d{3}|.*[Ee].*");

    private static final Pattern DOUBTFUL_AMOUNT = Pattern.compile("1[.,]000");

    private static final int MAX_AMOUNT = 1_000;
    private static final int MAX_BASE = 999_999_999;
    private static final int MAX_CHOSEN = 32;

    public boolean has(ImportField field) {
        return !text(field).isEmpty();
    }

    public String text(ImportField field) {
        return columns.cell(row, field).text();
    }

    /** The text, or what a --map option says that it stands for. */
    public String renamed(ImportField field) {
        Cell cell = columns.cell(row, field);
        Map<String, String> renames = rules.renames(field);
        return renames.getOrDefault(cell.text(), renames.getOrDefault(cell.code(), cell.text()));
    }

    /** Which like a bad row is about, if that much of it is good. */
    public Optional<String> likeKeyIfValid() {
        try {
            return Optional.of(BatchOp.likeKey(type(), id(), user()));
        } catch (Problem unknown) {
            return Optional.empty();
        }
    }

    public String type() {
        String text = text(ImportField.TYPE);
        Map<String, String> renames = rules.renames(ImportField.TYPE);
        String named = text.isEmpty() ? rules.type() : renames.get(text);
        if (named != null) {
            return named;
        }
        // A bare number is a valid type, but beside these options it is a code that someone meant to replace.
        if ((rules.type() != null || !renames.isEmpty())
                && !text.equals(rules.type())
                && CODE.matcher(text).matches()) {
            throw Problem.invalid("type " + TerminalText.value(text) + " is a code; name it with --map-type CODE=TYPE, "
                    + "or ignore the column with --column type=");
        }
        return required(ImportField.TYPE, IdRules::name);
    }

    public String id() {
        return required(ImportField.RESOURCE, IdRules::resourceId);
    }

    public String user() {
        return required(ImportField.USER, IdRules::user);
    }

    public @Nullable String owner() {
        return optional(ImportField.OWNER, IdRules::user);
    }

    /** One of {@link ImportField#ATTRIBUTES}, as the API takes it. */
    public @Nullable Object attribute(ImportField field) {
        if (!has(field)) {
            return null;
        }
        return switch (field) {
            case PARENT -> required(field, IdRules::resourceId);
            case SCOPE -> required(field, IdRules::user);
            case BASE -> whole(field, number(field), 0, MAX_BASE);
            case CREATED_AT -> time(field);
            default -> FlagParser.isSet(field, columns.cell(row, field));
        };
    }

    /** A fraction stops the import, since loading only the whole amounts would make every average wrong. */
    public @Nullable Integer amount() {
        if (!has(ImportField.AMOUNT)) {
            return null;
        }
        BigDecimal amount = number(ImportField.AMOUNT).multiply(rules.amountScale());
        if (hasFraction(amount)) {
            String amountAt = row.location() + " has the amount " + TerminalText.value(text(ImportField.AMOUNT));
            throw new CommandException("nothing was written: " + amountAt + ", which does not give a whole number; "
                    + "multiply amounts with --scale-amount, such as 2 for half stars, and raise maxAmount to fit");
        }
        return whole(ImportField.AMOUNT, amount, 1, MAX_AMOUNT);
    }

    public boolean deleted() {
        return FlagParser.isSet(ImportField.DELETED, columns.cell(row, ImportField.DELETED));
    }

    public @Nullable Moment time(ImportField field) {
        return has(field) ? rules.times().parse(field, text(field)) : null;
    }

    public @Nullable String reaction() {
        String renamed = renamed(ImportField.REACTION);
        return renamed.equals(text(ImportField.REACTION))
                ? optional(ImportField.REACTION, IdRules::reaction)
                : IdRules.storedReaction(renamed);
    }

    /** The amount of each reaction, earliest first. Empty if the row has no such field. */
    public Map<String, Integer> chosen() {
        if (!has(ImportField.CHOSEN)) {
            return Map.of();
        }
        JsonNode amounts = columns.cell(row, ImportField.CHOSEN).json();
        boolean valid = amounts.isObject()
                && !amounts.isEmpty()
                && amounts.size() <= MAX_CHOSEN
                && amounts.valueStream()
                        .allMatch(amount -> amount.isInt() && amount.asInt() >= 1 && amount.asInt() <= MAX_AMOUNT);
        if (!valid) {
            throw bad(
                    ImportField.CHOSEN,
                    "is not 1 to " + MAX_CHOSEN + " reactions with their amounts, such as {\"clap\":3}");
        }
        Map<String, Integer> chosen = new LinkedHashMap<>();
        Map<String, String> renames = rules.renames(ImportField.REACTION);
        amounts.forEachEntry((name, amount) ->
                chosen.put(IdRules.reaction("chosen", renames.getOrDefault(name, name)), amount.asInt()));
        return chosen;
    }

    private BigDecimal number(ImportField field) {
        Pattern doubtful = field == ImportField.BASE ? DOUBTFUL_BASE : DOUBTFUL_AMOUNT;
        if (!NUMBER.matcher(text(field)).matches()
                || doubtful.matcher(text(field)).matches()) {
            throw bad(field, "is not a number in digits alone, with no sign and no mark between thousands");
        }
        return new BigDecimal(text(field).replace(',', '.'));
    }

    private int whole(ImportField field, BigDecimal number, int min, int max) {
        if (hasFraction(number) || number.doubleValue() < min || number.doubleValue() > max) {
            throw bad(field, "does not give a whole number from " + min + " to " + max);
        }
        return number.intValue();
    }

    private static boolean hasFraction(BigDecimal number) {
        return number.stripTrailingZeros().scale() > 0;
    }

    private @Nullable String optional(ImportField field, BinaryOperator<String> rule) {
        return has(field) ? required(field, rule) : null;
    }

    private String required(ImportField field, BinaryOperator<String> rule) {
        Cell cell = columns.cell(row, field);
        if (cell.text().isEmpty()) {
            throw Problem.invalid(field + " is empty");
        }
        if (cell.defect() != null) {
            throw bad(field, cell.defect());
        }
        try {
            return rule.apply(field.toString(), cell.text());
        } catch (Problem broken) {
            throw Problem.invalid(broken.detail() + ", but is " + TerminalText.value(cell.text())
                    + (field == ImportField.TYPE ? "; name it with --map-type" : ""));
        }
    }

    private Problem bad(ImportField field, String why) {
        return Problem.invalid(field + " " + TerminalText.value(text(field)) + " " + why);
    }
}
