package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Choices;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user's reactions as text, earliest first. An amount above 1 follows its reaction, so a plain like is just its reaction. */
final class ChoiceText {
    private static final char BETWEEN_REACTIONS = 1;
    private static final char BEFORE_AMOUNT = 2;

    private ChoiceText() {}

    static String encode(Map<String, Integer> choice) {
        if (choice.size() == 1 && choice.containsValue(1)) {
            return choice.keySet().iterator().next();
        }
        StringBuilder text = new StringBuilder();
        choice.forEach((reaction, amount) -> {
            (text.isEmpty() ? text : text.append(BETWEEN_REACTIONS)).append(reaction);
            if (amount > 1) {
                text.append(BEFORE_AMOUNT).append(amount);
            }
        });
        return text.toString();
    }

    static Map<String, Integer> decode(@Nullable String text) {
        if (text == null || (text.indexOf(BETWEEN_REACTIONS) < 0 && text.indexOf(BEFORE_AMOUNT) < 0)) {
            return Choices.of(text, null);
        }
        Map<String, Integer> choice = new LinkedHashMap<>();
        for (String part : text.split(String.valueOf(BETWEEN_REACTIONS), -1)) {
            int end = part.indexOf(BEFORE_AMOUNT);
            choice.put(
                    end < 0 ? part : part.substring(0, end), end < 0 ? 1 : Integer.parseInt(part.substring(end + 1)));
        }
        return choice;
    }
}
