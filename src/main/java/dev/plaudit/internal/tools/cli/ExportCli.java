package dev.plaudit.internal.tools.cli;

import dev.plaudit.internal.tools.exporter.Exporter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description =
                "Writes likes, attributes, profiles and blocks to standard output as JSON Lines that import reads back.",
        sortOptions = false,
        exitCodeOnExecutionException = 2,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:The export is whole.", "2:It is not."})
final class ExportCli implements Runnable {
    @Option(names = "--type", paramLabel = "TYPE", description = "Only this type.")
    private @Nullable String type;

    @Option(names = "--user", paramLabel = "USER", description = "Only this user's data.")
    private @Nullable String user;

    @Option(names = "--csv", description = "Write CSV that is safe to open in a spreadsheet.")
    private boolean csv;

    @Mixin
    private ServiceOptions service = new ServiceOptions();

    @Override
    public void run() {
        new Exporter(type, user, csv).write(service.connect(), System.out);
    }
}
