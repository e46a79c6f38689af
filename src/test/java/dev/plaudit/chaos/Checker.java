package dev.plaudit.chaos;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.Operation.Intent;
import dev.plaudit.chaos.Verdict.Violation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Holds the clients' history against the log. The log says in which order things happened and every answer carries a
 * version, which is its place in that order. So no search is needed: each claim is looked up.
 */
final class Checker {
    private final Map<String, List<Operation>> history;
    private final Map<String, List<Event>> log;
    private final List<Loss> losses;
    private final Map<Integer, long[]> loggedVersions = new HashMap<>();
    private final Verdict verdict = new Verdict();

    private Checker(List<Operation> history, List<Event> log, List<Loss> losses) {
        this.history = history.stream()
                .collect(groupingBy(operation -> operation.intent().resource()));
        this.log = log.stream().collect(groupingBy(Event::resource));
        this.losses = losses;
        log.stream()
                .collect(groupingBy(event -> Workload.partition(event.resource())))
                .forEach((partition, events) -> loggedVersions.put(
                        partition,
                        events.stream().mapToLong(Event::version).sorted().toArray()));
    }

    static Verdict check(List<Operation> history, List<Event> log, List<Loss> losses) {
        Checker checker = new Checker(history, log, losses);
        Workload.RESOURCES.forEach(checker::check);
        return checker.verdict;
    }

    private void check(String resource) {
        List<Operation> operations = history.getOrDefault(resource, List.of());
        List<Operation> answered =
                operations.stream().filter(Operation::isAnswered).toList();
        List<Event> events = log.getOrDefault(resource, List.of());
        checkCauses(unacknowledged(events, answered), operations);
        replay(events, answered);
        checkVersions(answered);
    }

    /** Each acknowledged change takes its own event. Answers with the events that are left. */
    private List<Event> unacknowledged(List<Event> events, List<Operation> answered) {
        Map<Long, Event> unclaimed = new LinkedHashMap<>();
        long last = 0;
        for (Event event : events) {
            if (unclaimed.putIfAbsent(event.version(), event) != null) {
                verdict.add(Violation.DOUBLED, event);
            } else if (event.version() < last) {
                verdict.add(Violation.VERSION_FELL, event);
            }
            last = event.version();
        }
        for (Operation change : answered.stream().filter(Operation::isChange).toList()) {
            Event event = unclaimed.get(change.version());
            if (event != null && event.intent().equals(change.intent())) {
                unclaimed.remove(change.version());
            } else if (isExcused(change)) {
                verdict.excuse();
            } else {
                verdict.add(Violation.LOST, change);
            }
        }
        return List.copyOf(unclaimed.values());
    }

    /** Each needs a request of its own that was sent before it and never answered. */
    private void checkCauses(List<Event> unacknowledged, List<Operation> operations) {
        Map<Intent, Deque<Operation>> unanswered = operations.stream()
                .filter(operation -> !operation.isAnswered())
                .sorted(comparingLong(Operation::sent))
                .collect(groupingBy(Operation::intent, Collectors.toCollection(ArrayDeque::new)));
        for (Event event : unacknowledged) {
            Deque<Operation> causes = unanswered.getOrDefault(event.intent(), new ArrayDeque<>());
            if (causes.isEmpty() || causes.getFirst().sent() > event.version()) {
                verdict.add(Violation.DOUBLED, event);
            } else {
                causes.removeFirst();
            }
        }
    }

    /** Plays the log, and stops at each answer's version to compare. */
    private void replay(List<Event> events, List<Operation> answered) {
        Map<String, String> likers = new HashMap<>();
        Deque<Event> ahead = new ArrayDeque<>(events);
        for (Operation operation : sorted(answered, Operation::version)) {
            while (!ahead.isEmpty() && ahead.getFirst().version() <= operation.version()) {
                play(ahead.removeFirst(), likers);
            }
            if (!shows(operation, likers) && !isExcused(operation)) {
                verdict.add(Violation.WRONG_ANSWER, operation + " when the log has " + likers.size() + " likers");
            }
        }
        ahead.forEach(event -> play(event, likers));
    }

    private void play(Event event, Map<String, String> likers) {
        String before = likers.get(event.user());
        likers.compute(event.user(), (user, old) -> event.reaction());
        if (Objects.equals(before, event.reaction()) || event.op().equals("like") != (before == null)) {
            verdict.add(Violation.DOUBLED, event + " after " + before);
        } else if (event.count() != likers.size()) {
            verdict.add(Violation.WRONG_ANSWER, event + " when the log has " + likers.size() + " likers");
        }
    }

    private static boolean shows(Operation operation, Map<String, String> likers) {
        Intent intent = operation.intent();
        Operation.Answer answer = requireNonNull(operation.answer());
        return answer.count() == likers.size()
                && Objects.equals(answer.reaction(), likers.get(intent.user()))
                && (intent.kind() == Operation.Kind.READ || Objects.equals(answer.reaction(), intent.reaction()));
    }

    /** With the replay, this is also "read your writes", across nodes. */
    private void checkVersions(List<Operation> answered) {
        Deque<Operation> ending = new ArrayDeque<>(sorted(answered, Operation::ended));
        Operation highest = null;
        for (Operation operation : sorted(answered, Operation::sent)) {
            while (!ending.isEmpty() && ending.getFirst().ended() < operation.sent()) {
                Operation earlier = ending.removeFirst();
                highest = highest == null || earlier.version() > highest.version() ? earlier : highest;
            }
            if (highest != null && operation.version() < highest.version()) {
                verdict.add(Violation.VERSION_FELL, operation + " after " + highest);
            }
        }
    }

    /** Whether its version is that of a change which Redis may have taken with it. */
    private boolean isExcused(Operation operation) {
        int partition = Workload.partition(operation.intent().resource());
        long[] logged = loggedVersions.getOrDefault(partition, new long[0]);
        return !operation.durable()
                && losses.stream()
                        .anyMatch(loss ->
                                loss.partition() == partition && loss.mayHaveTaken(operation.version(), logged));
    }

    private static List<Operation> sorted(List<Operation> operations, ToLongFunction<Operation> key) {
        return operations.stream().sorted(comparingLong(key)).toList();
    }
}
