package dev.plaudit.internal.auth;

import dev.plaudit.internal.runtime.ClasspathResources;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Unicode's list of emoji. A grammar would also pass made-up flags, and text hidden in tags or chains of joiners. */
final class Emoji {
    private static final Set<String> ALL = ClasspathResources.text(Emoji.class, "emoji.txt")
            .lines()
            .filter(line -> !line.startsWith("//"))
            .flatMap(line -> Stream.of(line.split(" ")))
            .collect(Collectors.toUnmodifiableSet());

    private Emoji() {}

    static boolean isExactlyOne(String storedReaction) {
        return ALL.contains(storedReaction);
    }
}
