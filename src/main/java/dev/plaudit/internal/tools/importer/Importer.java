package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.source.RowSource;
import java.io.IOException;

/** Reads every row of a source, and then sends them or only checks them. Both methods return whether every row was good. */
public record Importer(RowSource source, MappingRules rules, ImportReport report) {
    public boolean into(ServiceClient service) {
        // Before a long query starts or standard input is used up, learn of a wrong address or key.
        service.post("/v1/batch", "{\"ops\":[]}", "results", service.backoff());
        run(new UploadTarget(service, report));
        return report.printSummary("Every good row is in MySQL.");
    }

    public boolean dryRun() {
        run(new DryRunTarget(report));
        return report.printSummary("This was a dry run: nothing was sent.");
    }

    private void run(ImportTarget target) {
        try (target) {
            source.read(new RowInterpreter(rules, target, report));
            target.finish();
        } catch (IOException unreadable) {
            throw new CommandException(String.valueOf(unreadable.getMessage()));
        } finally {
            report.endProgress();
        }
    }
}
