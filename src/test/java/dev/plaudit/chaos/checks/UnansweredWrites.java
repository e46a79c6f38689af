package dev.plaudit.chaos.checks;

import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Operation;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One resource's writes of unknown outcome. Each can explain one logged change that nobody was told of. Several may fit
 * the same change, so they are assigned as a bipartite matching, by augmenting paths.
 */
final class UnansweredWrites {
    private final Map<String, List<Operation>> byUser;
    /** For each write that explains a change, all the writes that could explain that change. */
    private final IdentityHashMap<Operation, List<Operation>> taken = new IdentityHashMap<>();

    UnansweredWrites(List<Operation> operations) {
        byUser = operations.stream()
                .filter(each -> !each.isAnswered())
                .collect(groupingBy(each -> each.intent().user()));
    }

    /** Takes a write for the change, and answers whether one was left. */
    boolean explain(LoggedChange change, Map<String, Integer> before) {
        List<Operation> candidates = fitting(change, before)
                .filter(write -> !write.wasRefusedBefore(change.version()))
                .toList();
        return assign(candidates, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    /** Whether a write would explain it, had that not been answered with 503 before. */
    boolean wasRefused(LoggedChange change, Map<String, Integer> before) {
        return fitting(change, before).anyMatch(write -> write.wasRefusedBefore(change.version()));
    }

    private Stream<Operation> fitting(LoggedChange change, Map<String, Integer> before) {
        return byUser.getOrDefault(change.user(), List.of()).stream()
                .filter(write -> write.sent() <= change.version() && change.isResultOf(write.intent(), before));
    }

    private boolean assign(List<Operation> candidates, Set<Operation> tried) {
        for (Operation write : candidates) {
            List<Operation> holder = taken.get(write);
            if (tried.add(write) && (holder == null || assign(holder, tried))) {
                taken.put(write, candidates);
                return true;
            }
        }
        return false;
    }
}
