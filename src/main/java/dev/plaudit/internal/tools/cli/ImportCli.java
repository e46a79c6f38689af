package dev.plaudit.internal.tools.cli;

import dev.plaudit.internal.tools.importer.ImportReport;
import dev.plaudit.internal.tools.importer.Importer;
import java.util.concurrent.Callable;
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
        exitCodeList = {"0:MySQL holds every row.", "1:It holds all but the bad rows.", "2:The import did not finish."})
final class ImportCli implements Callable<Integer> {
    @Mixin
    private SourceOptions source = new SourceOptions();

    @Mixin
    private MappingOptions rules = new MappingOptions();

    @Option(names = "--dry-run", description = "Check every row and show how it is read, but send nothing.")
    private boolean dryRun;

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
        ImportReport report = new ImportReport(command.getOut(), command.getErr(), progress, allErrors);
        Importer job = new Importer(source.open(), rules.rules(), report);
        boolean allGood = dryRun ? job.dryRun() : job.into(service.connect());
        return allGood ? 0 : 1;
    }
}
