package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.mapping.TimeParser;
import dev.plaudit.internal.tools.row.SpreadsheetCsv;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Problem;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that map an import's columns and values to likes. */
final class MappingOptions {
    @Option(names = "--type", paramLabel = "TYPE", description = "The type of rows that name none.")
    private @Nullable String type;

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description =
                    "The column that gives type, resource, user, reaction, owner, likedAt, deleted, op, amount, at, parent, base, scope, trashed or createdAt. With no NAME, none does.")
    private Map<String, String> columns = new LinkedHashMap<>();

    @Option(
            names = "--ignore-column",
            paramLabel = "NAME",
            description = "A column that may be left out, whatever it looks like.")
    private List<String> ignoredColumns = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description = "Take only those rows. Repeat it for more columns, or more values of one.")
    private List<String> conditions = new ArrayList<>();

    @Option(
            names = "--map-type",
            paramLabel = "FROM=TYPE",
            description = "Read a value of the type column as another, such as 1=article.")
    private Map<String, String> types = new LinkedHashMap<>();

    @Option(
            names = "--map-reaction",
            paramLabel = "FROM=REACTION",
            description = "The same for reactions, such as --map-reaction=-1=down.")
    private Map<String, String> reactions = new LinkedHashMap<>();

    @Option(names = "--map-op", paramLabel = "FROM=OP", description = "The same for the op column, such as 0=unlike.")
    private Map<String, String> ops = new LinkedHashMap<>();

    @Option(
            names = "--deleted",
            paramLabel = "skip|unlike",
            description = "What a deleted row does. Default: ${DEFAULT-VALUE}.")
    private String deleted = "skip";

    @Option(
            names = "--scale-amount",
            paramLabel = "N",
            description = "Multiply amounts, as by 2 so that half stars fit maxAmount: 10.")
    private @Nullable BigDecimal amountScale;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of times that have no offset, such as Asia/Shanghai. Default: UTC.")
    private ZoneId zone = ZoneOffset.UTC;

    @Option(
            names = "--time-format",
            paramLabel = "FORMAT",
            description = "seconds, millis, or a pattern such as 'd/M/yyyy H:mm'.")
    private @Nullable String timeFormat;

    MappingRules rules() {
        check("--type", Stream.ofNullable(type).toList(), IdRules::name);
        check("the TYPE of --map-type", types.values(), IdRules::name);
        check("the REACTION of --map-reaction", reactions.values(), IdRules::reaction);
        if (!Set.of("like", "unlike").containsAll(ops.values())) {
            throw new SettingsException("--map-op takes FROM=like or FROM=unlike");
        }
        if (!Set.of("skip", "unlike").contains(deleted)) {
            throw new SettingsException("--deleted takes skip or unlike");
        }
        Map<ImportField, String> chosen = new EnumMap<>(ImportField.class);
        columns.forEach((field, name) -> chosen.put(ImportField.named(field), name));
        if (amountScale != null && (amountScale.signum() <= 0 || !chosen.containsKey(ImportField.AMOUNT))) {
            throw new SettingsException("--scale-amount takes a number above 0, and goes with --column amount=NAME");
        }
        return new MappingRules(
                type,
                Map.of(ImportField.TYPE, types, ImportField.REACTION, reactions, ImportField.OP, ops),
                chosen,
                ignoredColumns,
                where(),
                deleted.equals("unlike"),
                Objects.requireNonNullElse(amountScale, BigDecimal.ONE),
                new TimeParser(zone, timeFormat));
    }

    private Map<String, Set<String>> where() {
        Map<String, Set<String>> allowed = new LinkedHashMap<>();
        for (String condition : conditions) {
            String[] parts = condition.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty()) {
                throw new SettingsException("--where takes COLUMN=VALUE, such as status=1");
            }
            // So that NULL and TRUE mean here what they do in a cell.
            allowed.computeIfAbsent(parts[0], column -> new HashSet<>())
                    .addAll(List.of(parts[1], SpreadsheetCsv.cell(parts[1]).code()));
        }
        return allowed;
    }

    private static void check(String option, Collection<String> values, BiConsumer<String, String> rule) {
        try {
            for (String value : values) {
                rule.accept(option, value);
            }
        } catch (Problem bad) {
            throw new SettingsException(bad.detail());
        }
    }
}
