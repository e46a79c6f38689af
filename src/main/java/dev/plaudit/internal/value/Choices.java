package dev.plaudit.internal.value;

import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user's reactions on one resource with their amounts, earliest first. An empty map is no like. */
public final class Choices {
    private Choices() {}

    /** Spells out a plain like, whose {@code chosen} is null. */
    public static Map<String, Integer> of(@Nullable String reaction, @Nullable Map<String, Integer> chosen) {
        return chosen != null ? chosen : reaction == null ? Map.of() : Map.of(reaction, 1);
    }

    public static Map<String, Integer> of(Stance stance) {
        return of(stance.reaction(), stance.chosen());
    }

    /** What the user had after a change. */
    public static Map<String, Integer> after(Change change) {
        return change.op() == Change.Op.UNLIKE ? Map.of() : of(change.reaction(), change.chosen());
    }

    public static @Nullable String earliest(Map<String, Integer> choice) {
        return choice.isEmpty() ? null : choice.keySet().iterator().next();
    }

    /** Null for no like, and for a plain one. */
    public static @Nullable Map<String, Integer> unlessPlain(Map<String, Integer> choice) {
        return choice.isEmpty() || (choice.size() == 1 && choice.containsValue(1)) ? null : choice;
    }

    public static Stance stance(Map<String, Integer> choice, Moment likedAt) {
        return choice.isEmpty() ? Stance.NONE : new Stance(true, earliest(choice), likedAt, unlessPlain(choice));
    }
}
