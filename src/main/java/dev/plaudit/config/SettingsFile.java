package dev.plaudit.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Flattens YAML into dotted names. Values stay as they were typed, so that a key such as 0123 is not a number. */
final class SettingsFile {
    /** The value of a list with no items, which differs from a setting that is left blank. */
    static final String EMPTY_LIST = "[]";

    private SettingsFile() {}

    static Map<String, List<String>> flatten(String yaml) {
        Map<String, List<String>> settings = new LinkedHashMap<>();
        try (JsonParser parser = new YAMLFactory().createParser(yaml)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_OBJECT) {
                readSection(parser, "", settings);
            } else if (first != null && first != JsonToken.VALUE_NULL) {
                throw new SettingsException("the settings file must be a map of names to values");
            }
        } catch (IOException failure) {
            // The parser's own message quotes the line, which may hold a password.
            JsonLocation at = failure instanceof JsonProcessingException bad ? bad.getLocation() : null;
            throw new SettingsException(
                    "the settings file is not valid YAML" + (at == null ? "" : " near line " + at.getLineNr()));
        }
        return settings;
    }

    private static void readSection(JsonParser parser, String prefix, Map<String, List<String>> settings)
            throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = prefix + parser.currentName();
            List<String> values = new ArrayList<>();
            if (settings.put(name, values) != null) {
                throw SettingsReader.bad(name, "is set twice");
            }
            switch (parser.nextToken()) {
                case START_OBJECT -> readSection(parser, name + ".", settings);
                case START_ARRAY -> {
                    while (parser.nextToken().isScalarValue()) {
                        values.add(parser.getText());
                    }
                    if (parser.currentToken() != JsonToken.END_ARRAY) {
                        throw SettingsReader.bad(name, "must be a list of plain values");
                    }
                    if (values.isEmpty()) {
                        values.add(EMPTY_LIST);
                    }
                }
                case VALUE_NULL -> {}
                default -> values.add(parser.getText());
            }
        }
    }
}
