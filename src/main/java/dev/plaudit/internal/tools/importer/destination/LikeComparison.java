package dev.plaudit.internal.tools.importer.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ImportOp;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.mapping.RowShape;
import dev.plaudit.internal.tools.importer.sort.ExternalSorter;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import io.vertx.core.json.JsonObject;
import java.io.PrintStream;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Compares the source's likes with the service's, and prints the lines whose import would make the service match. Both
 * sides are sorted together on disk. A like that changes in the service meanwhile is left out, since the two sides
 * show it at different moments.
 */
public final class LikeComparison implements ImportTarget {
    // The first character of a sorted value says where it comes from.
    private static final char SOURCE = 'S';
    private static final char SERVICE = 'P';
    private static final char CHANGED = 'C';
    private static final char LEFT_OUT = 'L';

    private final ExternalSorter byLike = new ExternalSorter();
    private final Set<String> types = new TreeSet<>();
    private final ServiceClient service;
    private final @Nullable String defaultType;
    private final Moment asOf;
    private final PrintStream out;
    private final String logCursor;
    private boolean hasOtherRows;
    private long differences;
    private long changedMeanwhile;

    /**
     * @param defaultType counts as the source's even if no row has it
     * @param asOf when the source was as its rows say
     */
    public LikeComparison(ServiceClient service, @Nullable String defaultType, Moment asOf, PrintStream out) {
        this.service = service;
        this.defaultType = defaultType;
        this.asOf = asOf;
        this.out = out;
        this.logCursor = service.logCursor();
    }

    @Override
    public void add(String location, ImportOp op) {
        if (op instanceof BatchOp.UserOp ofUser) {
            types.add(ofUser.type());
            byLike.add(ofUser.likeKey(), SOURCE + op.toJson());
        } else if (op instanceof ErasedUnlike) {
            throw Problem.invalid("an erased user's unlike cannot be compared");
        } else {
            hasOtherRows = true;
        }
    }

    @Override
    public void addDeleted(MappedRow row) {
        types.add(row.type());
    }

    /** The service may rightly have the like of a row whose time or reaction cannot be read. */
    @Override
    public void addBad(MappedRow row) {
        row.likeKeyIfValid().ifPresent(key -> byLike.add(key, String.valueOf(LEFT_OUT)));
    }

    @Override
    public void finish() {
        if (types.isEmpty() && hasOtherRows) {
            throw new CommandException(
                    "--compare compares likes, and this source has only counts, attributes or profiles");
        }
        if (defaultType != null) {
            types.add(defaultType);
        }
        types.forEach(type -> service.exportPages(type, null).forEach(page -> page.forEach(this::addExported)));
        service.forEachChange(logCursor, change -> {
            if (types.contains(change.path("type").asText()) && change.hasNonNull("user")) {
                byLike.add(keyOf(change, "id"), String.valueOf(CHANGED));
            }
        });
        byLike.drainGroups(ComparedLike::new, this::gather, this::compare);
        if (out.checkError()) {
            throw new CommandException("the differences are cut short: their output is closed, or the disk is full");
        }
    }

    public boolean foundDifferences() {
        return differences > 0;
    }

    public String summary() {
        return TerminalText.count(differences, "difference") + " from the service."
                + (changedMeanwhile == 0
                        ? ""
                        : " Left out: " + TerminalText.count(changedMeanwhile, "like")
                                + " that changed there during the comparison.");
    }

    @Override
    public void close() {
        byLike.close();
    }

    /** A hidden like is as a moderator wants it, whether or not the source has it. */
    private void addExported(JsonNode line) {
        if (line.has("hidden")) {
            byLike.add(keyOf(line.path("hidden"), "resource"), String.valueOf(LEFT_OUT));
        } else if (line.has("chosen")) {
            String key = keyOf(line, "resource");
            line.path("chosen").forEachEntry((reaction, amount) -> byLike.add(key, SERVICE + reaction + '\t' + amount));
        } else if (line.has("likedAt")) {
            byLike.add(keyOf(line, "resource"), SERVICE + line.path("reaction").asText() + "\t1");
        }
    }

    private void gather(ComparedLike like, String value) {
        switch (value.charAt(0)) {
            case SOURCE -> {
                BatchOp.UserOp op = BatchOp.UserOp.fromJson(value.substring(1));
                like.applySourceOp(op, service.type(op.type()));
            }
            case SERVICE -> {
                String[] parts = value.substring(1).split("\t", 2);
                like.addInService(IdRules.storedReaction(parts[0]), Integer.parseInt(parts[1]));
            }
            case CHANGED -> like.changed = true;
            default -> like.leftOut = true;
        }
    }

    private void compare(String key, ComparedLike like) {
        String difference = like.difference();
        if (like.changed) {
            changedMeanwhile++;
        } else if (difference != null && !like.leftOut) {
            String[] parts = key.split("\t", -1);
            JsonObject line = JsonObject.of("type", parts[0], "resource", parts[1], "user", parts[2]);
            like.describe(line);
            line.put("at", service.type(parts[0]).lateWrites() ? asOf.toString() : null)
                    .put(RowShape.DIFFERENCE_KEY, difference);
            line.getMap().values().removeIf(Objects::isNull);
            out.writeBytes((line.encode() + "\n").getBytes(UTF_8));
            differences++;
        }
    }

    private static String keyOf(JsonNode like, String idField) {
        return BatchOp.likeKey(
                like.path("type").asText(),
                like.path(idField).asText(),
                like.path("user").asText());
    }
}
