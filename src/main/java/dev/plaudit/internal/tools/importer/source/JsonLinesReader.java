package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.row.JsonRow;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.tools.row.SpreadsheetCsv;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A row for each object, and none for a comment. A saved answer of /v1/events gives a row for each of its items. */
final class JsonLinesReader {
    private static final ObjectReader JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build()
            .reader();

    private final LineReader lines;
    private final RowSource.Sink sink;

    JsonLinesReader(LineReader lines, RowSource.Sink sink) {
        this.lines = lines;
        this.sink = sink;
    }

    void read() throws IOException {
        for (LineReader.InputLine line = lines.nextNonBlank(); line != null; line = lines.nextNonBlank()) {
            if (isComment(line.text().strip())) { continue; }
 if (line.defect() != null) {
                sink.reject(line.location(), line.defect());
                continue;
            }
            try {
                for (JsonNode value : values(line.text())) {
                    readValue(line.location(), value);
                }
            } catch (JsonProcessingException malformed) {
                sink.reject(line.location(), "is not valid JSON: " + cause(malformed));
            }
        }
    }

    private static boolean isComment(String line) {
  return line.startsWith("#") || line.startsWith("//") || line.startsWith("--") || (line.startsWith("/*") && line.indexOf("*/") == line.length() - 2);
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
            sink.row(JsonRow.of(location, value)); } }
}
