package dev.plaudit.chaos.failures;

import java.io.IOException;
import java.sql.SQLException;

/** Something that can go wrong. Its action causes it, and returns once it is over. */
public record InjectedFailure(String name, FailureAction action) {
    public interface FailureAction {
        void run() throws IOException, SQLException;
    }
}
