package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.mapping.TimeParser;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Problem;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that map an import's columns and values to likes. */
final class MappingOptions {
    @Option(names = "--type", paramLabel = "TYPE", description = "The type of rows that name none.")
    private @Nullable String type;

    @Option(
            names = "--map-type",
            paramLabel = "CODE=TYPE",
            description = "Read a value of the type column as another, such as 1=article.")
    private Map<String, String> typeNames = new LinkedHashMap<>();

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description = "The column that gives type, resource, user, reaction, owner, likedAt, deleted or op. "
                    + "With no NAME, none does.")
    private Map<String, String> columns = new LinkedHashMap<>();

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
        try {
            typeNames.values().forEach(name -> IdRules.name("the TYPE of --map-type", name));
            if (type != null) {
                IdRules.name("--type", type);
            }
        } catch (Problem bad) {
            throw new SettingsException(bad.detail());
        }
        Map<ImportField, String> chosen = new EnumMap<>(ImportField.class);
        columns.forEach((field, name) -> chosen.put(ImportField.named(field), name));
        return new MappingRules(type, typeNames, chosen, new TimeParser(zone, timeFormat));
    }
}
