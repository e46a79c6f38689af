package dev.plaudit.internal.tools.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.client.TerminalText;
import java.io.PrintWriter;

/** Calls the service's verify route until it has no next page, and prints each difference. */
record VerifyRunner(boolean repair) {

    /** Returns whether no difference is left. */
    boolean run(ServiceClient service, PrintWriter out) {
        ObjectNode request = JsonNodeFactory.instance.objectNode().put("repair", repair);
        long checked = 0;
        long found = 0;
        long repaired = 0;
        String cursor;
        do {
            JsonNode step = service.post("/v1/admin/verify", request.toString(), "differences", service.backoff());
            checked += step.path("checked").asLong();
            for (JsonNode difference : step.path("differences")) {
                found++;
                repaired += difference.path("repaired").asBoolean() ? 1 : 0;
                out.println(describe(difference));
            }
            cursor = step.path("next").textValue();
            request.put("cursor", cursor);
        } while (cursor != null);
        out.println(TerminalText.count(checked, "item") + " checked, " + TerminalText.count(found, "difference")
                + (found == 0 ? "." : repair ? ", " + repaired + " repaired." : "; --repair mends them."));
        return found == repaired;
    }

    private static String describe(JsonNode difference) {
        return TerminalText.line("%s of %s: expected %s, found %s%s"
                .formatted(
                        difference.path("kind").asText(),
                        difference.path("subject").asText(),
                        difference.path("expected").asText(),
                        difference.path("found").asText(),
                        difference.path("repaired").asBoolean() ? " (repaired)" : ""));
    }
}
