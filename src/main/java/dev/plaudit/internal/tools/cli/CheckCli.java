package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.tools.check.SetupCheck;
import dev.plaudit.internal.tools.telemetry.LogOutput;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Tries the configured Redis, MySQL and keys, changes no data, and says what to mend.",
        exitCodeOnExecutionException = 2,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:Plaudit can run, perhaps with warnings.", "1:It cannot.", "2:The settings cannot be read."})
final class CheckCli implements Callable<Integer> {
    @Option(names = "--config", paramLabel = "FILE", description = "A settings file. PLAUDIT_* variables override it.")
    private @Nullable Path config;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        Settings settings = Settings.load(config, System.getenv());
        LogOutput.hideFailures();
        return SetupCheck.run(settings, spec.commandLine().getOut()) ? 0 : 1;
    }
}
