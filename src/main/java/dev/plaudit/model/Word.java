package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum constant that the API and the tables spell in lower case. */
public interface Word {
    String name();

    @JsonValue
    default String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
