package dev.plaudit.chaos.checks;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.checks.CheckResult.Violation;
import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.chaos.history.RedisLoss;
import dev.plaudit.chaos.history.ShownState;
import dev.plaudit.model.Resource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Compares the clients' history with the log. The log says in which order things happened, and every answer carries a
 * version, which is its place in that order. So no search is needed: each claim is looked up.
 */
final class HistoryCheck {
    private final List<RedisLoss> losses;
    private final Map<Integer, long[]> loggedVersions = new HashMap<>();
    private final CheckResult result = new CheckResult();

    private HistoryCheck(List<LoggedChange> log, List<RedisLoss> losses) {
        this.losses = losses;
        log.stream()
                .collect(groupingBy(change -> change.resource().partition(Population.PARTITIONS)))
                .forEach((partition, changes) -> loggedVersions.put(
                        partition,
                        changes.stream()
                                .mapToLong(LoggedChange::version)
                                .sorted()
                                .toArray()));
    }

    static CheckResult run(History history, List<LoggedChange> log) {
        HistoryCheck check = new HistoryCheck(log, history.losses());
        Map<Resource, List<Operation>> operations = history.operations().stream()
                .collect(groupingBy(each -> each.intent().resource()));
        Map<Resource, List<LoggedChange>> changes = log.stream().collect(groupingBy(LoggedChange::resource));
        for (Resource resource : Population.RESOURCES) {
            check.check(
                    resource, operations.getOrDefault(resource, List.of()), changes.getOrDefault(resource, List.of()));
        }
        ModerationCheck.run(history, log, check.result);
        return check.result;
    }

    private void check(Resource resource, List<Operation> operations, List<LoggedChange> changes) {
        List<Operation> answered =
                operations.stream().filter(Operation::isAnswered).toList();
        checkChanges(resource, changes, acknowledgements(changes, answered), new UnansweredWrites(operations));
        checkAnswers(resource, changes, answered);
        checkVersions(answered);
        LateWriteCheck.run(operations, losses, result);
    }

    /** The acknowledged changes that the log has, by version. */
    private Map<Long, Operation> acknowledgements(List<LoggedChange> changes, List<Operation> answered) {
        Set<Long> logged = changes.stream().map(LoggedChange::version).collect(Collectors.toSet());
        Map<Long, Operation> found = new HashMap<>();
        for (Operation change : answered.stream().filter(Operation::isChange).toList()) {
            if (logged.contains(change.version()) && found.putIfAbsent(change.version(), change) == null) {
                continue;
            }
            if (isExcused(change)) {
                result.excuse();
            } else {
                result.add(Violation.LOST, change);
            }
        }
        return found;
    }

    /** Each logged change must follow from the one before, by a request of its own. */
    private void checkChanges(
            Resource resource,
            List<LoggedChange> changes,
            Map<Long, Operation> acknowledged,
            UnansweredWrites unanswered) {
        ReplayedResource state = new ReplayedResource(resource);
        long last = 0;
        for (LoggedChange change : changes) {
            Map<String, Integer> before = state.chosenBy(change.user());
            Operation request = acknowledged.get(change.version());
            state.play(change);
            if (change.version() == last
                    || before.equals(change.chosen())
                    || change.op().equals("like") != before.isEmpty()) {
                result.add(Violation.DOUBLED, change + " after " + before);
            } else if (change.version() < last) {
                result.add(Violation.VERSION_FELL, change);
            } else if (change.count() != state.count()) {
                result.add(Violation.WRONG_ANSWER, change + " when the log has " + state.count() + " likers");
            } else if (request != null && !change.isResultOf(request.intent(), before)) {
                result.add(Violation.LOST, request + " is logged as " + change + " after " + before);
            } else if (request == null && !change.byAdmin() && !unanswered.explain(change, before)) {
                result.add(unanswered.wasRefused(change, before) ? Violation.AFTER_503 : Violation.DOUBLED, change);
            }
            last = change.version();
        }
    }

    /** Plays the log, and stops at each answer's version. The count and the user's like must both be of that moment. */
    private void checkAnswers(Resource resource, List<LoggedChange> changes, List<Operation> answered) {
        ReplayedResource state = new ReplayedResource(resource);
        Deque<LoggedChange> ahead = new ArrayDeque<>(changes);
        for (Operation operation : sorted(answered, Operation::version)) {
            while (!ahead.isEmpty() && ahead.getFirst().version() <= operation.version()) {
                state.play(ahead.removeFirst());
            }
            if (!shows(operation, state) && !isExcused(operation)) {
                result.add(
                        Violation.WRONG_ANSWER,
                        "%s when the log has %d likers, a score of %d and %s"
                                .formatted(
                                        operation,
                                        state.count(),
                                        state.score(),
                                        state.chosenBy(operation.intent().user())));
            }
        }
    }

    private static boolean shows(Operation operation, ReplayedResource state) {
        ShownState answer = requireNonNull(operation.answer());
        return answer.count() == state.count()
                && answer.score() == state.score()
                && answer.chosen().equals(state.chosenBy(operation.intent().user()))
                && (answer.superseded()
                        || operation.intent().applyTo(answer.chosen()).equals(answer.chosen()));
    }

    /** With the check of the answers, this is "read your writes", across nodes. */
    private void checkVersions(List<Operation> answered) {
        Deque<Operation> ending = new ArrayDeque<>(sorted(answered, Operation::ended));
        Operation highest = null;
        for (Operation operation : sorted(answered, Operation::sent)) {
            while (!ending.isEmpty() && ending.getFirst().ended() < operation.sent()) {
                Operation earlier = ending.removeFirst();
                highest = highest == null || earlier.version() > highest.version() ? earlier : highest;
            }
            if (highest != null && operation.version() < highest.version()) {
                result.add(Violation.VERSION_FELL, operation + " after " + highest);
            }
        }
    }

    /** Whether its version is that of a change which Redis may have taken with it. */
    private boolean isExcused(Operation operation) {
        int partition = operation.intent().resource().partition(Population.PARTITIONS);
        long[] logged = loggedVersions.getOrDefault(partition, new long[0]);
        return !operation.durable()
                && losses.stream()
                        .anyMatch(loss ->
                                loss.partition() == partition && loss.mayHaveTaken(operation.version(), logged));
    }

    static List<Operation> sorted(List<Operation> operations, ToLongFunction<Operation> key) {
        return operations.stream().sorted(comparingLong(key)).toList();
    }
}
