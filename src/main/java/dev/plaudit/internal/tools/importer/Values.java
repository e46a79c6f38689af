package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.request.WriteParser;
import dev.plaudit.internal.tools.importer.source.Cell;
import dev.plaudit.internal.tools.importer.source.Row;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row's values, checked. Each method throws a problem that names the field, the rule and the value. */
record Values(Row row, Columns columns, Reading reading) {
    private static final Pattern STANDS = Pattern.compile("|false|f|no|n|[-0:. ]+");
    private static final Pattern DELETED = Pattern.compile("true|t|yes|y|\\d[-+\\d:./ tz]*");

    boolean has(Field field) {
        return !text(field).isEmpty();
    }

    String text(Field field) {
        return columns.cell(row, field).text();
    }

    Write.Like like() {
        return new Write.Like(
                resource(),
                user(),
                optional(Field.REACTION, IdRules::name),
                owner(),
                has(Field.LIKED_AT) ? likedAt() : null);
    }

    Write.Unlike unlike() {
        return new Write.Unlike(resource(), user());
    }

    Write.SetOwner ownership() {
        return new Write.SetOwner(resource(), owner());
    }

    Write.SetProfile profile() {
        String avatarUrl = has(Field.PROFILE_AVATAR_URL) ? text(Field.PROFILE_AVATAR_URL) : null;
        Write.SetProfile write = new Write.SetProfile(user(), new Profile(text(Field.PROFILE_NAME), avatarUrl));
        if (WriteParser.inBatch(Ops.toJson(write)) instanceof Write.Refused refused) {
            throw refused.problem();
        }
        return write;
    }

    ErasedUnlike erasedUnlike() {
        return new ErasedUnlike(resource(), likedAt());
    }

    private Resource resource() {
        return new Resource(type(), required(Field.RESOURCE, IdRules::resourceId));
    }

    private String user() {
        return required(Field.USER, IdRules::user);
    }

    private @Nullable String owner() {
        return optional(Field.OWNER, IdRules::user);
    }

    /** Tables mark a deleted row with a flag, with its own id or with the time. */
    boolean deleted() {
        String text = text(Field.DELETED).toLowerCase(Locale.ROOT);
        if (text.isEmpty() || STANDS.matcher(text).matches()) {
            return false;
        }
        if (DELETED.matcher(text).matches()) {
            return true;
        }
        throw Problem.invalid("deleted " + Shown.value(text) + " is not a number, a time, true or false");
    }

    private Moment likedAt() {
        return reading.times().parse(text(Field.LIKED_AT));
    }

    private String type() {
        String text = text(Field.TYPE);
        String named = text.isEmpty() ? reading.type() : reading.typeNames().get(text);
        if (named != null) {
            return named;
        }
        // A bare number is a valid type, but beside these options it is a code that someone meant to replace.
        if ((reading.type() != null || !reading.typeNames().isEmpty())
                && !text.equals(reading.type())
                && text.matches("\\d+")) {
            throw Problem.invalid("type " + Shown.value(text) + " is a code; name it with --map-type CODE=TYPE, "
                    + "or ignore the column with --column type=");
        }
        return required(Field.TYPE, IdRules::name);
    }

    private @Nullable String optional(Field field, BinaryOperator<String> rule) {
        return has(field) ? required(field, rule) : null;
    }

    private String required(Field field, BinaryOperator<String> rule) {
        Cell cell = columns.cell(row, field);
        if (cell.text().isEmpty()) {
            throw Problem.invalid(field + " is empty");
        }
        if (cell.flaw() != null) {
            throw Problem.invalid(field + " " + Shown.value(cell.text()) + " " + cell.flaw());
        }
        try {
            return rule.apply(field.toString(), cell.text());
        } catch (Problem broken) {
            throw Problem.invalid(broken.detail() + ", but is " + Shown.value(cell.text()));
        }
    }
}
