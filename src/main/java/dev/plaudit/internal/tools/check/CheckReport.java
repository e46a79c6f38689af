package dev.plaudit.internal.tools.check;

import dev.plaudit.internal.runtime.status.ConnectionAdvice;
import io.vertx.core.Future;
import java.io.PrintWriter;

/** Prints each result as it comes. An error would stop or break the service; a warning is a risk that one may accept. */
final class CheckReport {
    private final PrintWriter out;
    private int errors;
    private int warnings;

    CheckReport(PrintWriter out) {
        this.out = out;
    }

    void ok(String subject, String text) {
        print("ok", subject, text);
    }

    void warnIf(boolean applies, String subject, String text) {
        if (applies) {
            warnings++;
            print("WARNING", subject, text);
        }
    }

    void errorIf(boolean applies, String subject, String text) {
        if (applies) {
            errors++;
            print("ERROR", subject, text);
        }
    }

    /** Never fails: a failure is printed as an error. Answers whether the step succeeded. */
    Future<Boolean> attempt(String subject, Future<?> step) {
        return step.transform(outcome -> {
            errorIf(outcome.failed(), subject, outcome.failed() ? ConnectionAdvice.explain(outcome.cause()) : "");
            return Future.succeededFuture(outcome.succeeded());
        });
    }

    /** Answers whether there was no error. */
    boolean finish() {
        out.printf(
                "%s Errors: %d, warnings: %d.%n",
                errors == 0 ? "Plaudit can run here." : "Plaudit cannot run here yet.", errors, warnings);
        out.flush();
        return errors == 0;
    }

    private void print(String level, String subject, String text) {
        out.printf("%-7s %s: %s%n", level, subject, text);
        out.flush();
    }
}
