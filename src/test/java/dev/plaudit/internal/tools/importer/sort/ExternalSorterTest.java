package dev.plaudit.internal.tools.importer.sort;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExternalSorterTest {
    /** With more files than one pass merges, with several files, and with none. */
    @ParameterizedTest
    @ValueSource(ints = {1, 20_000, 1_000_000})
    void entriesComeByKeyAndEqualKeysKeepTheirOrder(int memoryBytes) {
        Random random = new Random(3);
        List<Map.Entry<String, String>> entries = IntStream.range(0, 300)
                .mapToObj(n -> Map.entry(
                        List.of("", "a", "赞", "👍").get(random.nextInt(4)) + random.nextInt(9), n + "\té".repeat(n)))
                .toList();
        List<Map.Entry<String, String>> sorted = new ArrayList<>();

        try (ExternalSorter sorter = new ExternalSorter(memoryBytes)) {
            entries.forEach(entry -> sorter.add(entry.getKey(), entry.getValue()));
            sorter.drain((key, value) -> sorted.add(Map.entry(key, value)));
        }

        assertThat(sorted)
                .isEqualTo(entries.stream().sorted(Map.Entry.comparingByKey()).toList());
    }
}
