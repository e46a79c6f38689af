package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.importer.Importer;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import dev.plaudit.internal.tools.importer.undo.ImportUndo;
import dev.plaudit.model.Moment;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Loads likes from a file, MySQL or Redis through a running service. Safe to repeat.",
        sortOptions = false,
        abbreviateSynopsis = true,
        exitCodeOnExecutionException = 2,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {
            "0:MySQL holds every row.",
            "1:It holds all but the bad rows, or --compare found a difference.",
            "2:The import did not finish."
        })
final class ImportCli implements Callable<Integer> {
    @Mixin
    private SourceOptions source = new SourceOptions();

    @Mixin
    private MappingOptions mapping = new MappingOptions();

    @Option(names = "--dry-run", description = "Check every row and show how it is read, but send nothing.")
    private boolean dryRun;

    @Option(
            names = "--compare",
            description =
                    "Write nothing, and print the JSON Lines whose import would make the service match the source.")
    private boolean compare;

    @Option(
            names = "--as-of",
            paramLabel = "TIME",
            description =
                    "With --compare: when FILE was taken from a live source, such as 2026-01-31T13:45:00Z. Default: now.")
    private @Nullable OffsetDateTime asOf;

    @Option(
            names = "--undo",
            paramLabel = "CURSOR",
            description = "In place of a source: take back the imports since the one that printed this cursor.")
    private @Nullable String undoFrom;

    @Option(
            names = "--before",
            paramLabel = "FILE",
            description = "With --undo: an export from before the import, to restore owners and attributes from.")
    private @Nullable Path earlierExport;

    @Option(names = "--all-errors", description = "List every bad row, not only the first 100.")
    private boolean allErrors;

    @Option(
            names = "--progress",
            negatable = true,
            fallbackValue = "true",
            description = "Show a progress bar. Default: on a terminal.")
    @SuppressWarnings("SystemConsoleNull") // Its successor needs Java 22.
    private boolean progress = System.console() != null;

    @Mixin
    private ServiceOptions service = new ServiceOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        CommandLine command = spec.commandLine();
        // A comparison's standard output is for import to read.
        PrintWriter findings = compare ? command.getErr() : command.getOut();
        return run(new ImportReport(findings, command.getErr(), progress, allErrors)) ? 0 : 1;
    }

    private boolean run(ImportReport report) {
        if ((asOf != null && !compare) || (earlierExport != null && undoFrom == null)) {
            throw new SettingsException("--as-of goes with --compare, and --before with --undo");
        }
        if (undoFrom != null) {
            if (compare || source.isGiven()) {
                throw new SettingsException("--undo reads the service's log, and takes no FILE, --from or --compare");
            }
            return new ImportUndo(service.connect(), undoFrom, earlierExport, report).run(dryRun);
        }
        MappingRules rules = mapping.rules();
        Importer importer = new Importer(source.open(rules), rules, report);
        if (compare) {
            return importer.compareWith(
                    service.connect(), asOf == null ? Moment.now() : Moment.of(asOf.toInstant()), System.out);
        }
        return dryRun ? importer.dryRun() : importer.into(service.connect());
    }
}
