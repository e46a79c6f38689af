package dev.plaudit.internal.tools.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;

/** Walks the service's own check to its end, and prints each difference as it is found. */
public record Verify(boolean repair) {

    /** Returns whether no difference is left. */
    public boolean run(Service service, PrintWriter out) {
        ObjectNode request = JsonNodeFactory.instance.objectNode().put("repair", repair);
        long checked = 0;
        long found = 0;
        long repaired = 0;
        String cursor;
        do {
            JsonNode step = service.post("/v1/admin/verify", request.toString(), "differences", service.patience());
            checked += step.path("checked").asLong();
            for (JsonNode difference : step.path("differences")) {
                found++;
                repaired += difference.path("repaired").asBoolean() ? 1 : 0;
                out.println(describe(difference));
            }
            cursor = step.path("next").textValue();
            request.put("cursor", cursor);
        } while (cursor != null);
        out.println(Shown.count(checked, "item") + " checked, " + Shown.count(found, "difference")
                + (found == 0 ? "." : repair ? ", " + repaired + " repaired." : "; --repair mends them."));
        return found == repaired;
    }

    private static String describe(JsonNode difference) {
        return Shown.line("%s of %s: expected %s, found %s%s"
                .formatted(
                        difference.path("kind").asText(),
                        difference.path("subject").asText(),
                        difference.path("expected").asText(),
                        difference.path("found").asText(),
                        difference.path("repaired").asBoolean() ? " (repaired)" : ""));
    }
}
