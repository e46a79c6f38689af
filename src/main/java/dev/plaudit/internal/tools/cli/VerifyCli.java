package dev.plaudit.internal.tools.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Compares rows, counts, totals and the cache of a running service.",
        sortOptions = false,
        exitCodeOnExecutionException = 2,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:No difference is left.", "1:One is.", "2:The check did not finish."})
public final class VerifyCli implements Callable<Integer> {
    @Option(names = "--repair", description = "Mend each difference, taking the rows of likes as the truth.")
    private boolean repair;

    @Mixin
    private ServiceOptions service = new ServiceOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        return new VerifyRunner(repair)
                        .run(service.connect(), spec.commandLine().getOut())
                ? 0
                : 1;
    }
}
