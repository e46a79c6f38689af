package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.client.CommandException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "plaudit",
        description = "A self-hosted likes service.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {DevCli.class, ServeCli.class, CheckCli.class, ImportCli.class, ExportCli.class, VerifyCli.class})
public final class Main {
    /** The exit status of a command that could not start, as for a bad flag. */
    private static final int CANNOT_START = 2;

    private Main() {}

    public static void main(String[] args) {
        // Named here, not as logback.xml, so that the library jar leaves a host application's logging alone.
        System.getProperties().putIfAbsent("logback.configurationFile", "dev/plaudit/internal/tools/cli/logging.xml");
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main()).setExpandAtFiles(false).setExecutionExceptionHandler(Main::report);
    }

    private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (!(failure instanceof SettingsException || failure instanceof CommandException)) {
            throw failure;
        }
        command.getErr().println("plaudit: " + failure.getMessage());
        return CANNOT_START;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Plaudit " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
