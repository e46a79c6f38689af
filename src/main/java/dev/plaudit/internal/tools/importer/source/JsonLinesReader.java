package dev.plaudit.internal.tools.importer.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.tools.row.JsonRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row for each object, and none for a comment. A saved answer of /v1/events gives a row for each of its items. */
final class JsonLinesReader {
    private static final ObjectReader JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build()
            .reader();

    /** Each line that Plaudit writes about an id has one of these. */
    private static final List<String> OWN_KEYS = List.of("resource", "profile", "eventId");

    private final LineReader lines;
    private final @Nullable Boolean escapes;
    private final RowSource.Sink sink;

    /** @param escapes whether a database's tool has escaped the lines once more; null if nobody has said */
    JsonLinesReader(LineReader lines, @Nullable Boolean escapes, RowSource.Sink sink) {
        this.escapes = escapes;
        this.lines = lines;
        this.sink = sink;
    }

    void read() throws IOException {
        for (LineReader.InputLine line = lines.nextNonBlank(); line != null; line = lines.nextNonBlank()) {
            if (isComment(line.text().strip())) {
                continue;
            }
            if (line.defect() != null) {
                sink.reject(line.location(), line.defect());
                continue;
            }
            try {
                String text = Boolean.TRUE.equals(escapes) ? RecordSplitter.unescape(line.text()) : line.text();
                for (JsonNode value : values(text)) {
                    readValue(line.location(), value);
                }
            } catch (JsonProcessingException malformed) {
                sink.reject(
                        line.location(),
                        "is not valid JSON: " + cause(malformed)
                                + (escapes == null && line.text().contains("\\\\\"")
                                        ? "; add --unescape if mysql -B or psql's COPY wrote it"
                                        : ""));
            }
        }
    }

    private static boolean isComment(String line) {
        return line.startsWith("#")
                || line.startsWith("//")
                || line.startsWith("--")
                || (line.startsWith("/*") && line.indexOf("*/") == line.length() - 2);
    }

    /** There can be several: curl ends an answer with no line break, so appended pages share a line. */
    private static List<JsonNode> values(String text) throws IOException {
        List<JsonNode> values = new ArrayList<>(1);
        try (JsonParser parser = JSON.createParser(text)) {
            while (parser.nextToken() != null) {
                values.add(JSON.readTree(parser));
            }
        }
        return values;
    }

    /** The parser's first clause; what follows is advice for programmers. */
    private static String cause(JsonProcessingException malformed) {
        return malformed.getOriginalMessage().split(": | \\(for | \\(start marker", 2)[0];
    }

    private void readValue(String location, JsonNode value) {
        if (!value.isObject()) {
            sink.reject(location, "is not a JSON object");
        } else if (value.path("items").isArray() && value.has("next")) {
            int index = 0;
            for (JsonNode item : value.path("items")) {
                readValue(location + ", item " + ++index, item);
            }
        } else {
            InputRow row = JsonRow.of(location, value);
            boolean mayHoldEscapes = escapes == null && OWN_KEYS.stream().noneMatch(value::has);
            sink.row(new InputRow(location, row.names(), row.cells(), mayHoldEscapes));
        }
    }
}
