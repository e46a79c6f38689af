package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.row.InputRow;
import java.io.IOException;
import java.util.List;

/** Where an import reads from. It holds one row at a time, and a slow sink slows it down. */
public interface RowSource {

    /** @throws IOException if the rest cannot be read; its message is for the operator and holds no password */
    void read(Sink sink) throws IOException;

    interface Sink {
        /** Announces the names that all rows will have, where that is known, so that a missing one fails early. */
        void header(List<String> names);

        void row(InputRow row);

        void reject(String location, String cause);

        /** Tells of something that is no row, though it may look like one. */
        void passOver(String location, String cause);
    }
}
