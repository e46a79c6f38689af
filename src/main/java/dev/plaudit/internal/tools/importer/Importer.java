package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServedType;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.importer.destination.DryRunTarget;
import dev.plaudit.internal.tools.importer.destination.ImportTarget;
import dev.plaudit.internal.tools.importer.destination.LikeComparison;
import dev.plaudit.internal.tools.importer.destination.UploadTarget;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import dev.plaudit.internal.tools.importer.source.RowSource;
import dev.plaudit.model.Moment;
import java.io.IOException;
import java.io.PrintStream;
import java.util.function.Function;

/** Reads every row of a source, and then sends, checks or compares them. Each method returns whether all was well. */
public record Importer(RowSource source, MappingRules rules, ImportReport report) {
    public boolean into(ServiceClient service) {
        // Before a long query starts or standard input is used up, learn of a wrong address or key.
        service.post("/v1/batch", "{\"ops\":[]}", "results", service.backoff());
        run(
                new UploadTarget(service, report),
                service::type,
                () -> service.logCursorIfAllowed()
                        .ifPresent(
                                cursor -> report.println("To take this import back: plaudit import --undo " + cursor)));
        return report.printSummary("Every good row is in MySQL.");
    }

    public boolean dryRun() {
        run(new DryRunTarget(report), type -> ServedType.UNKNOWN, () -> {});
        return report.printSummary("This was a dry run: nothing was sent.");
    }

    /**
     * @param asOf when the source was as its rows say
     * @param out receives the differences, and nothing else
     */
    public boolean compareWith(ServiceClient service, Moment asOf, PrintStream out) {
        LikeComparison comparison = new LikeComparison(service, rules.type(), asOf, out);
        run(comparison, service::type, () -> {});
        return report.printComparisonSummary(comparison.summary()) && !comparison.foundDifferences();
    }

    private void run(ImportTarget target, Function<String, ServedType> types, Runnable beforeWriting) {
        try (target;
                DeletedRows deletedRows = rules.deletedRowsUnlike() ? new DeletedRows() : null) {
            RowInterpreter interpreter = new RowInterpreter(rules, types, target, deletedRows, report);
            source.read(interpreter);
            interpreter.finish();
            beforeWriting.run();
            target.finish();
        } catch (IOException unreadable) {
            throw new CommandException(String.valueOf(unreadable.getMessage()));
        } finally {
            report.endProgress();
        }
    }
}
