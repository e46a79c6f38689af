package dev.plaudit.internal.tools.importer.undo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.importer.destination.DryRunTarget;
import dev.plaudit.internal.tools.importer.destination.ImportTarget;
import dev.plaudit.internal.tools.importer.destination.UploadTarget;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import dev.plaudit.internal.tools.importer.sort.ExternalSorter;
import dev.plaudit.model.Change;
import io.vertx.core.json.jackson.DatabindCodec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes back what imports have done since a cursor of the log. Each like, and each resource's attributes, return to how
 * they stood before, unless something other than an import has changed them since.
 *
 * @param earlierExport JSON Lines from before the import, without which owners and attributes stay as they are
 */
public record ImportUndo(
        ServiceClient service, String cursor, @Nullable Path earlierExport, ImportReport report) {

    /** Returns whether the service took every op. */
    public boolean run(boolean dryRun) {
        try (ExternalSorter bySubject = new ExternalSorter();
                ImportTarget target = dryRun ? new DryRunTarget(report) : new UploadTarget(service, report)) {
            if (earlierExport != null) {
                readAttributes(earlierExport, bySubject);
            }
            service.forEachChange(cursor, change -> {
                if (change.hasNonNull("user") || change.path("op").asText().equals("owner")) {
                    bySubject.add(subject(change, "id"), change.toString());
                }
            });
            bySubject.drainGroups(
                    ImportedChanges::new, ImportedChanges::add, (key, changes) -> restore(changes, target));
            target.finish();
        } finally {
            report.endProgress();
        }
        return report.printUndoSummary(dryRun);
    }

    private static void readAttributes(Path export, ExternalSorter bySubject) {
        try (InputStream bytes = Files.newInputStream(export);
                MappingIterator<JsonNode> lines =
                        DatabindCodec.mapper().readerFor(JsonNode.class).readValues(bytes)) {
            while (lines.hasNextValue()) {
                JsonNode line = lines.nextValue();
                if (!line.isObject()) {
                    throw new IOException("it has a line that is no object");
                }
                if (line.has("resource") && !line.has("user")) {
                    bySubject.add(subject(line, "resource"), line.toString());
                }
            }
        } catch (IOException unreadable) {
            throw new CommandException("--before must name an export in JSON Lines: " + unreadable);
        }
    }

    /** A like, or with no user, the resource itself. */
    private static String subject(JsonNode line, String idField) {
        return BatchOp.likeKey(
                line.path("type").asText(),
                line.path(idField).asText(),
                line.path("user").asText(""));
    }

    private void restore(ImportedChanges changes, ImportTarget target) {
        Change first = changes.first();
        if (first == null) {
            return;
        }
        String location = "event " + first.eventId();
        if (first.op() != Change.Op.OWNER) {
            List<BatchOp> ops = changes.restoreLike(first);
            if (!ops.isEmpty()) {
                report.read();
            }
            ops.forEach(op -> target.addReplayed(location, op));
        } else if (earlierExport != null || changes.logHasEarlierAttributes()) {
            report.read();
            // A scope is cleared only when the likes that it has kept private are gone.
            Map<String, @Nullable Object> attributes = changes.earlierAttributes();
            if (attributes.remove("scope", null)) {
                target.addLast(
                        location, new BatchOp.SetOp(first.type(), first.id(), Collections.singletonMap("scope", null)));
            }
            target.addReplayed(location, new BatchOp.SetOp(first.type(), first.id(), attributes));
        } else {
            report.attributesStay();
        }
    }
}
