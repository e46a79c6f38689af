package dev.plaudit.internal.tools.importer.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.source.LineReader.InputLine;
import dev.plaudit.internal.tools.row.JsonRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads objects one at a time, whether they follow each other or stand in an array, however they are laid out. */
final class JsonReader {
    private static final int MAX_DEPTH = 32;
    private static final ObjectReader JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build()
            .reader();

    private static final Pattern WHOLE_OBJECT = Pattern.compile("\\{.*}\\s*(//.*)?");

    /** A longer first line may be all of the file, as when saved answers were appended to each other. */
    private static final int MAX_FIRST_LINE_CHARS = 30_000;

    /** Each line that Plaudit writes about an id has one of these. */
    private static final List<String> OWN_KEYS = List.of("resource", "profile", "eventId");

    private final @Nullable Boolean escapes;
    private final MappingRules rules;
    private final RowSource.Sink sink;
    private boolean firstRow = true;

    /** @param escapes whether a database's tool has escaped the lines once more; null if nobody has said */
    JsonReader(@Nullable Boolean escapes, MappingRules rules, RowSource.Sink sink) {
        this.escapes = escapes;
        this.rules = rules;
        this.sink = sink;
    }

    /**
     * In JSON Lines a malformed line is one bad row. In any other layout, nothing tells where the next row starts.
     *
     * @param start the text's first lines
     */
    void read(InputText text, List<String> start) throws IOException {
        boolean unescapes = Boolean.TRUE.equals(escapes);
        if (!unescapes && !isJsonLines(start)) {
            try {
                readValues(JSON.createParser(text), 0, text);
                return;
            } catch (JsonProcessingException malformed) {
                throw new IOException("line " + malformed.getLocation().getLineNr() + ", column "
                        + malformed.getLocation().getColumnNr() + ": " + cause(malformed, start.get(0)));
            }
        }
        LineReader lines = new LineReader(text, false);
        for (InputLine line = lines.next(); line != null; line = lines.next()) {
            try {
                if (!line.text().startsWith("--")) {
                    readValues(
                            JSON.createParser(unescapes ? RecordSplitter.unescape(line.text()) : line.text()),
                            line.number() - 1,
                            text);
                }
            } catch (JsonProcessingException malformed) {
                sink.reject(line.location(), cause(malformed, line.text()));
            }
        }
    }

    private static boolean isJsonLines(List<String> start) {
        return start.get(0).startsWith("{")
                && !start.get(0).endsWith("[")
                && start.stream()
                        .anyMatch(line -> line.length() < MAX_FIRST_LINE_CHARS
                                && WHOLE_OBJECT.matcher(line).matches());
    }

    /** The parser's first clause; what follows is advice for programmers. */
    private String cause(JsonProcessingException malformed, String line) {
        return "is not valid JSON: " + malformed.getOriginalMessage().split(": | \\(for | \\(start marker", 2)[0]
                + (escapes == null && line.contains("\\\\\"")
                        ? "; add --unescape if mysql -B or psql's COPY wrote it"
                        : "");
    }

    private void readValues(JsonParser parser, long linesAbove, InputText text) throws IOException {
        String location = "";
        try (parser) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                JsonStreamContext around =
                        token.isStructStart() ? parser.getParsingContext().getParent() : parser.getParsingContext();
                if (token != JsonToken.END_ARRAY && (token != JsonToken.START_ARRAY || around.inArray())) {
                    location = "line "
                            + (linesAbove + parser.currentTokenLocation().getLineNr())
                            + (around.inArray() ? item(around.getCurrentIndex()) : "");
                    text.startRow();
                    readValue(location, JSON.readTree(parser));
                }
            }
        } catch (StreamConstraintsException limit) {
            throw new IOException(location + ": " + limit.getOriginalMessage().replaceFirst(", from `.*`", ""), limit);
        }
    }

    private void readValue(String location, JsonNode value) throws IOException {
        if (value.path("items").isArray() && value.has("next")) {
            // A saved answer of /v1/events.
            for (int i = 0; i < value.path("items").size(); i++) {
                readValue(location + item(i), value.path("items").get(i));
            }
            return;
        }
        JsonRow row = JsonRow.of(value, rules::readsWhole);
        if (firstRow) {
            requireRows(location, value, row);
            firstRow = false;
        }
        if (value.isObject()) {
            expand(location, row, escapes == null && OWN_KEYS.stream().noneMatch(value::has));
        } else {
            sink.reject(location, "is not a JSON object");
        }
    }

    private void requireRows(String location, JsonNode value, JsonRow row) throws IOException {
        String needed = "; import needs objects such as {\"user\":\"ann\",\"resource\":7}, where either may be a list";
        if (!value.isObject()) {
            throw new IOException(location + ": found " + (value.isArray() ? "a list, " : "a plain value, ")
                    + TerminalText.value(value.toString()) + needed);
        }
        if (!value.isEmpty()
                && value.valueStream().allMatch(JsonNode::isArray)
                && row.lists(rules::leadsToIds).isEmpty()) {
            throw new IOException(location + ": found an object of lists, "
                    + TerminalText.values(value.propertyStream().map(Map.Entry::getKey)) + needed
                    + "; if a list holds such objects, add --column user=LIST.NAME --column resource=LIST.NAME");
        }
    }

    /** A row with a list of users or resources stands for a row for each item. */
    private void expand(String location, JsonRow row, boolean mayHoldEscapes) throws IOException {
        List<JsonRow.JsonColumn> lists = row.lists(rules::leadsToIds);
        if (lists.isEmpty()) {
            sink.row(row.toInputRow(location, mayHoldEscapes));
            return;
        }
        JsonRow.JsonColumn shortest = lists.get(0);
        if (lists.size() > 1 && shortest.value().size() > 1) {
            throw new IOException(location + ": found an object of lists, "
                    + TerminalText.values(lists.stream().map(JsonRow.JsonColumn::name))
                    + ", whose items may or may not pair up; import needs one user or one resource in each object");
        }
        for (int i = 0; i < shortest.value().size(); i++) {
            expand(location + item(i), row.withItem(shortest, i), mayHoldEscapes);
        }
    }

    private static String item(int index) {
        return ", item " + (index + 1);
    }
}
