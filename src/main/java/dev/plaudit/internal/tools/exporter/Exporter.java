package dev.plaudit.internal.tools.exporter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.row.SpreadsheetCsv;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Writes what the service holds, page by page. It returns only if every page was fresh and every byte was written. */
public record Exporter(@Nullable String type, @Nullable String user, boolean csv) {

    public void write(ServiceClient service, PrintStream out) {

        StringBuilder text = new StringBuilder(csv ? SpreadsheetCsv.HEADER : "");
        for (JsonNode page : service.exportPages(type, user)) {
            page.forEach(line -> text.append(csv ? SpreadsheetCsv.row(line) : line + "\n"));
            out.writeBytes(text.toString().getBytes(UTF_8));
            if (out.checkError()) {
                throw new CommandException("the export is cut short: its output is closed, or the disk is full");
            }
            text.setLength(0);
        }
    }
}
