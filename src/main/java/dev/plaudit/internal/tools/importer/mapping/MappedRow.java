package dev.plaudit.internal.tools.importer.mapping;

import dev.plaudit.internal.request.WriteParser;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.json.JsonObject;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row's values, checked. Each method throws a problem that names the field, the rule and the value. */
public record MappedRow(InputRow row, ColumnMapping columns, MappingRules rules) {
    private static final Pattern NOT_DELETED = Pattern.compile("|false|f|no|n|[-0:. ]+");
    private static final Pattern DELETED = Pattern.compile("true|t|yes|y|\\d[-+\\d:./ tz]*");

    public boolean has(ImportField field) {
        return !text(field).isEmpty();
    }

    public String text(ImportField field) {
        return columns.cell(row, field).text();
    }

    public BatchOp like() {
        return new BatchOp.LikeOp(
                type(),
                id(),
                user(),
                optional(ImportField.REACTION, IdRules::reaction),
                owner(),
                has(ImportField.LIKED_AT) ? likedAt() : null);
    }

    public BatchOp unlike() {
        return new BatchOp.UnlikeOp(type(), id(), user());
    }

    public BatchOp ownership() {
        String owner = owner();
        return owner == null ? new BatchOp.DisownOp(type(), id()) : new BatchOp.OwnerOp(type(), id(), owner);
    }

    public BatchOp profile() {
        String avatarUrl = has(ImportField.PROFILE_AVATAR_URL) ? text(ImportField.PROFILE_AVATAR_URL) : null;
        BatchOp op = new BatchOp.ProfileOp(user(), text(ImportField.PROFILE_NAME), avatarUrl);
        if (WriteParser.inBatch(new JsonObject(op.toJson())) instanceof Write.Refused refused) {
            throw refused.problem();
        }
        return op;
    }

    public Resource resource() {
        return new Resource(type(), id());
    }

    private String id() {
        return required(ImportField.RESOURCE, IdRules::resourceId);
    }

    private String user() {
        return required(ImportField.USER, IdRules::user);
    }

    private @Nullable String owner() {
        return optional(ImportField.OWNER, IdRules::user);
    }

    /** Tables mark a deleted row with a flag, with its own id or with the time. */
    public boolean deleted() {
        String text = text(ImportField.DELETED).toLowerCase(Locale.ROOT);
        if (text.isEmpty() || NOT_DELETED.matcher(text).matches()) {
            return false;
        }
        if (DELETED.matcher(text).matches()) {
            return true;
        }
        throw Problem.invalid("deleted " + TerminalText.value(text) + " is not a number, a time, true or false");
    }

    public Moment likedAt() {
        return rules.times().parse(text(ImportField.LIKED_AT));
    }

    private String type() {
        String text = text(ImportField.TYPE);
        String named = text.isEmpty() ? rules.type() : rules.typeNames().get(text);
        if (named != null) {
            return named;
        }
        // A bare number is a valid type, but beside these options it is a code that someone meant to replace.
        if ((rules.type() != null || !rules.typeNames().isEmpty())
                && !text.equals(rules.type())
                && text.matches("\\d+")) {
            throw Problem.invalid("type " + TerminalText.value(text) + " is a code; name it with --map-type CODE=TYPE, "
                    + "or ignore the column with --column type=");
        }
        return required(ImportField.TYPE, IdRules::name);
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
            throw Problem.invalid(field + " " + TerminalText.value(cell.text()) + " " + cell.defect());
        }
        try {
            return rule.apply(field.toString(), cell.text());
        } catch (Problem broken) {
            throw Problem.invalid(broken.detail() + ", but is " + TerminalText.value(cell.text()));
        }
    }
}
