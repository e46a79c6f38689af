package dev.plaudit.internal.mysql.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.fold.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopListTest {

    private static final int RESOURCES = 700;

    /** Changes, the shortcut that skips most of them, and slices of scans, which are read before a change and applied after it. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aListThatSaysItIsExactIsWhatASortOfEverythingGives(long seed) {
        Random random = new Random(seed);
        NavigableMap<String, Long> likes = new TreeMap<>();
        TopList list = TopList.unscanned(new TopList.ListKey(TopList.ListKey.ALL_TIME, TopList.ListKey.LIKES, false));
        int exactDuringScans = 0;
        Runnable applySlice = () -> {};
        for (int step = 0; step < 1500; step++) {
            boolean thinning = step / 150 % 2 == 1;
            List<String> changed = thinning
                    ? list.first(3).stream().map(TopList.Leader::id).toList()
                    : random.ints(5, 0, RESOURCES).mapToObj(n -> "r" + n).toList();
            for (String id : changed) {
                long count = thinning ? 0 : random.nextInt(8);
                likes.put(id, count);
                if (list.mayChange(id, figures(count))) {
                    list.offer(id, figures(count));
                }
            }
            list.refillIfShort();
            applySlice.run();
            applySlice = readSlice(list, likes);

            if (list.isExact(100)) {
                assertThat(list.first(100)).isEqualTo(best(likes));
                exactDuringScans += list.scan() == null ? 0 : 1;
            }
        }
        assertThat(exactDuringScans).isPositive();
    }

    @Test
    void tiesGoByTheBytesOfTheIds() {
        TopList list = TopList.empty(new TopList.ListKey(TopList.ListKey.ALL_TIME, TopList.ListKey.LIKES, false));
        List<String> ids = List.of("a", "ab", "\uFF21", "👀", "👍");
        ids.forEach(id -> list.offer(id, figures(1)));

        assertThat(list.first(5)).map(TopList.Leader::id).isEqualTo(ids);
    }

    private static Runnable readSlice(TopList list, NavigableMap<String, Long> likes) {
        TopList.Scan scan = list.scan();
        if (scan == null) {
            return () -> {};
        }
        TopList copy = new TopList(list.key(), list.state());
        List<String> next =
                likes.tailMap(scan.after(), false).keySet().stream().limit(60).toList();
        next.forEach(id -> copy.offer(id, figures(likes.getOrDefault(id, 0L))));
        IdRange range = new IdRange(scan.after(), next.size() < 60 ? null : next.get(59));
        return () -> {
            list.raiseFloorTo(copy);
            copy.ids().stream()
                    .filter(range::contains)
                    .forEach(id -> list.offer(id, figures(likes.getOrDefault(id, 0L))));
            list.scanned(range);
        };
    }

    private static List<TopList.Leader> best(NavigableMap<String, Long> likes) {
        return likes.entrySet().stream()
                .filter(each -> each.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(100)
                .map(each -> new TopList.Leader(each.getKey(), each.getValue(), each.getValue()))
                .toList();
    }

    private static Figures figures(long likes) {
        return Figures.ofPlainLikes(likes);
    }
}
