package dev.plaudit.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.importer.source.Sheet;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Writes what the service holds, page by page. It returns only if every page was fresh and every byte was taken. */
public record Export(@Nullable String type, @Nullable String user, boolean csv) {
    private static final int PAGE = 5_000;

    public void write(Service service, PrintStream out) {
        String path = "/v1/export?limit=" + PAGE + Service.option("type", type) + Service.option("user", user);
        StringBuilder text = new StringBuilder(csv ? Sheet.HEADER : "");
        for (JsonNode page : service.freshPages(path)) {
            page.forEach(line -> text.append(csv ? Sheet.row(line) : line + "\n"));
            out.writeBytes(text.toString().getBytes(UTF_8));
            if (out.checkError()) {
                throw new TransferException("the export is cut short: its output is closed, or the disk is full");
            }
            text.setLength(0);
        }
    }
}
