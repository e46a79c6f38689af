package dev.plaudit.internal.tools.importer.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A row for each object. A saved answer of /v1/events gives a row for each of its items. */
final class JsonLines {
    private static final ObjectReader JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build()
            .reader();

    private final Lines lines;
    private final Source.Sink sink;

    JsonLines(Lines lines, Source.Sink sink) {
        this.lines = lines;
        this.sink = sink;
    }

    void read() throws IOException {
        for (Lines.Line line = lines.nextFilled(); line != null; line = lines.nextFilled()) {
            if (line.flaw() != null) {
                sink.reject(line.place(), line.flaw());
                continue;
            }
            try {
                for (JsonNode value : values(line.text())) {
                    take(line.place(), value);
                }
            } catch (JsonProcessingException malformed) {
                sink.reject(line.place(), "is not valid JSON: " + cause(malformed));
            }
        }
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

    private void take(String place, JsonNode value) {
        if (!value.isObject()) {
            sink.reject(place, "is not a JSON object");
        } else if (value.path("items").isArray() && value.has("next")) {
            int index = 0;
            for (JsonNode item : value.path("items")) {
                take(place + ", item " + ++index, item);
            }
        } else {
            sink.row(row(place, value));
        }
    }

    private static Row row(String place, JsonNode object) {
        List<String> names = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        Sheet.flatten(object, (name, value) -> {
            names.add(name);
            cells.add(cell(value));
        });
        return new Row(place, names, cells);
    }

    private static Cell cell(JsonNode value) {
        if (value.isNull()) {
            return Cell.EMPTY;
        }
        return value.isTextual() || value.isIntegralNumber()
                ? Cell.of(value.asText())
                : new Cell(value.toString(), "is neither a string nor a whole number");
    }
}
