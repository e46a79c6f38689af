package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.importer.source.Source;
import java.io.IOException;

/** Source, interpreter, destination. Both ways to run it return whether every row was good. */
public record Import(Source source, Reading reading, Report report) {

    public boolean into(Service service) {
        // Before a long query starts or standard input is used up, learn of a wrong address or key.
        service.get("/v1/status", "mysql");
        try (Loader loader = new Loader(service, report)) {
            run(loader);
        }
        return report.conclude("Every good row is in MySQL.");
    }

    public boolean dryRun() {
        run(new Preview(report));
        return report.conclude("This was a dry run: nothing was sent.");
    }

    private void run(Destination destination) {
        try {
            source.read(new Interpreter(reading, destination, report));
            destination.finish();
        } catch (IOException unreadable) {
            destination.finish();
            throw new TransferException(String.valueOf(unreadable.getMessage()));
        } finally {
            report.endProgress();
        }
    }
}
