package dev.plaudit.chaos.checks;

import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.checks.CheckResult.Violation;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.chaos.history.RedisLoss;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** A write with {@code at} must be superseded by a newer one that was answered before it, and only by one that was sent. */
final class LateWriteCheck {
    private LateWriteCheck() {}

    /** @param operations of one resource */
    static void run(List<Operation> operations, List<RedisLoss> losses, CheckResult result) {
        Map<String, List<Operation>> byUser = operations.stream()
                .filter(each -> each.intent().at() > 0)
                // Erasures and merges take these users' stamps away, or add to them.
                .filter(each -> !List.of(Population.LEAVER, Population.HEIR)
                        .contains(each.intent().user()))
                .collect(groupingBy(each -> each.intent().user()));
        for (List<Operation> writes : byUser.values()) {
            checkCarriedOut(
                    writes.stream()
                            .filter(each -> each.isAnswered() && !each.isSuperseded())
                            .toList(),
                    losses,
                    result);
            checkSuperseded(writes, result);
        }
    }

    private static void checkCarriedOut(List<Operation> carriedOut, List<RedisLoss> losses, CheckResult result) {
        Deque<Operation> ending = new ArrayDeque<>(HistoryCheck.sorted(carriedOut, Operation::ended));
        long newest = 0;
        for (Operation write : HistoryCheck.sorted(carriedOut, Operation::sent)) {
            while (!ending.isEmpty() && ending.getFirst().ended() < write.sent()) {
                Operation earlier = ending.removeFirst();
                if (losses.stream().noneMatch(loss -> loss.mayHaveTaken(earlier))) {
                    newest = Math.max(newest, earlier.intent().at());
                }
            }
            if (write.intent().at() < newest) {
                result.add(Violation.WRONG_ORDER, write + " after a write at " + newest);
            }
        }
    }

    private static void checkSuperseded(List<Operation> writes, CheckResult result) {
        Deque<Operation> starting = new ArrayDeque<>(HistoryCheck.sorted(
                writes.stream().filter(each -> !each.isSuperseded()).toList(), Operation::sent));
        long newest = 0;
        for (Operation write : HistoryCheck.sorted(
                writes.stream().filter(Operation::isSuperseded).toList(), Operation::ended)) {
            while (!starting.isEmpty() && starting.getFirst().sent() < write.ended()) {
                newest = Math.max(newest, starting.removeFirst().intent().at());
            }
            if (write.intent().at() > newest) {
                result.add(Violation.WRONG_ORDER, write + " when the newest write was at " + newest);
            }
        }
    }
}
