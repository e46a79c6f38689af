package dev.plaudit.chaos.checks;

import static dev.plaudit.chaos.history.Operation.LEAD_MICROS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.Intent;
import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Moderation;
import dev.plaudit.chaos.history.Moderation.Kind;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Refusal;
import dev.plaudit.model.Resource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the admin calls against the log, and the log's admin changes against those. */
final class ModerationCheck {
    private record Like(Resource resource, String user) {}

    private final History history;
    private final CheckResult result;
    private final Map<Like, NavigableMap<Long, LoggedChange>> changes = new HashMap<>();
    private final Map<Like, List<Operation>> writes;

    private ModerationCheck(History history, List<LoggedChange> log, CheckResult result) {
        this.history = history;
        this.result = result;
        log.forEach(
                change -> changes.computeIfAbsent(new Like(change.resource(), change.user()), first -> new TreeMap<>())
                        .put(change.version(), change));
        this.writes = history.operations().stream()
                .filter(each -> each.intent().verb() != Intent.Verb.READ)
                .collect(groupingBy(
                        each -> new Like(each.intent().resource(), each.intent().user())));
    }

    static void run(History history, List<LoggedChange> log, CheckResult result) {
        ModerationCheck check = new ModerationCheck(history, log, result);
        history.refusals().forEach(check::checkRefusal);
        log.forEach(change -> {
            if (change.byAdmin()) {
                check.checkAdminChange(change);
            } else {
                check.checkAllowed(change);
            }
        });
        history.moderations()
                .forEach(moderation -> check.changes.keySet().forEach(like -> check.checkComplete(moderation, like)));
    }

    private void checkRefusal(Refusal refusal) {
        boolean hasCause = history.moderations().stream()
                .anyMatch(each -> each.overlaps(refusal.sent(), refusal.ended())
                        && each.forbids(
                                refusal.intent().user(), refusal.intent().resource())
                        && refusal.code().equals(each.kind() == Kind.LOCK ? "locked" : "blocked"));
        require(hasCause, refusal, "was refused with nothing in force");
    }

    private void checkAllowed(LoggedChange change) {
        Map<String, Integer> before = chosenAt(new Like(change.resource(), change.user()), change.version() - 1);
        boolean adds = change.chosen().entrySet().stream()
                .anyMatch(each -> each.getValue() > before.getOrDefault(each.getKey(), 0));
        require(
                !adds
                        || history.moderations().stream()
                                .noneMatch(each -> each.wasInForceAt(change.version())
                                        && each.forbids(change.user(), change.resource())),
                change,
                "was taken against a lock or a block");
    }

    private void checkAdminChange(LoggedChange change) {
        require(
                history.moderations().stream()
                        .anyMatch(each -> each.overlaps(change.version(), change.version()) && explains(each, change)),
                change,
                "is not what any admin call should do");
    }

    private boolean explains(Moderation call, LoggedChange change) {
        Like like = new Like(change.resource(), change.user());
        boolean removes = change.chosen().isEmpty();
        boolean isCovered = call.covers(like.user, like.resource);
        return switch (call.kind()) {
            case LOCK, BLOCK -> false;
            case HIDE ->
                isCovered && (removes ? change.version() <= call.done() + LEAD_MICROS : restores(call, change));
            case REMOVE, ERASE -> isCovered && removes;
            case CLEAR_REACTION ->
                isCovered
                        && change.isResultOf(
                                new Intent(
                                        Intent.Verb.REMOVE_REACTION, like.resource, like.user, call.argument(), 0, 0),
                                chosenAt(like, change.version() - 1));
            case MERGE, MERGE_USER ->
                removes ? isCovered && arrives(call, like, change) : wasTakenFromSource(call, like, change);
        };
    }

    /** What a merge takes away must reach its target, unless that has a like already. */
    private boolean arrives(Moderation merge, Like source, LoggedChange removal) {
        return chosenBetween(target(merge, source), removal.version(), merge.done() + LEAD_MICROS)
                .anyMatch(chosen -> !chosen.isEmpty());
    }

    /** What a merge gives must be just what it has taken, so that it undoes no write to its source. */
    private boolean wasTakenFromSource(Moderation merge, Like target, LoggedChange change) {
        Like source = new Like(
                requireNonNullElse(merge.resource(), target.resource), requireNonNullElse(merge.user(), target.user));
        return target(merge, source).equals(target)
                && changesOf(source).subMap(merge.began(), true, change.version() + LEAD_MICROS, true).values().stream()
                        .anyMatch(removal -> removal.byAdmin()
                                && chosenAt(source, removal.version() - 1).equals(change.chosen()));
    }

    private static Like target(Moderation merge, Like source) {
        String into = requireNonNull(merge.argument());
        return merge.kind() == Kind.MERGE
                ? new Like(new Resource(source.resource.type(), into), source.user)
                : new Like(source.resource, into);
    }

    /** It must bring back what was hidden, and not a like that the user has taken back since. */
    private boolean restores(Moderation call, LoggedChange change) {
        Like like = new Like(change.resource(), change.user());
        LoggedChange hiding = lastHiding(call, like);
        return hiding != null
                && change.version() >= call.lifting()
                && isWhatWasHidden(change.chosen(), like, hiding, call)
                && writes.getOrDefault(like, List.of()).stream()
                        .noneMatch(write -> isLastingUnlike(write)
                                && write.sent() > hiding.version()
                                && write.ended() + LEAD_MICROS < change.version());
    }

    /** A reaction may be missing if the user may have removed it from the hidden like. */
    private boolean isWhatWasHidden(Map<String, Integer> restored, Like like, LoggedChange hiding, Moderation call) {
        Map<String, Integer> hidden = chosenAt(like, hiding.version() - 1);
        return hidden.entrySet().containsAll(restored.entrySet())
                && hidden.keySet().stream()
                        .allMatch(reaction ->
                                restored.containsKey(reaction) || mayHaveRemoved(reaction, like, hiding, call));
    }

    private boolean mayHaveRemoved(String reaction, Like like, LoggedChange hiding, Moderation call) {
        return writesWhileHidden(like, hiding, call)
                .anyMatch(intent -> intent.verb() == Intent.Verb.REMOVE_REACTION && reaction.equals(intent.reaction()));
    }

    private Stream<Intent> writesWhileHidden(Like like, LoggedChange hiding, Moderation call) {
        return writes.getOrDefault(like, List.of()).stream()
                .filter(write -> !write.isSuperseded()
                        && write.sent() <= call.lifted()
                        && (write.ended() + LEAD_MICROS >= hiding.version() || !(write.isAnswered() || write.got503())))
                .map(Operation::intent);
    }

    private boolean isLastingUnlike(Operation write) {
        return write.intent().verb() == Intent.Verb.UNLIKE
                && write.isAnswered()
                && !write.isSuperseded()
                && history.losses().stream().noneMatch(loss -> loss.mayHaveTaken(write));
    }

    private void checkComplete(Moderation call, Like like) {
        if (!call.covers(like.user, like.resource) || call.kind() == Kind.LOCK || call.kind() == Kind.BLOCK) {
            return;
        }
        if (call.kind() == Kind.HIDE) {
            require(
                    chosenAt(like, call.done() + LEAD_MICROS).isEmpty() || call.done() + LEAD_MICROS >= call.lifting(),
                    like,
                    "was not hidden by " + call);
            LoggedChange hiding = lastHiding(call, like);
            require(hiding == null || wasRestoredOrTakenBack(like, hiding, call), like, "was not restored by " + call);
        } else {
            require(
                    chosenBetween(like, call.began(), call.done() + LEAD_MICROS)
                            .anyMatch(chosen -> call.kind() == Kind.CLEAR_REACTION
                                    ? !chosen.containsKey(call.argument())
                                    : chosen.isEmpty()),
                    like,
                    "was left behind by " + call);
        }
    }

    private boolean wasRestoredOrTakenBack(Like like, LoggedChange hiding, Moderation call) {
        return chosenBetween(like, hiding.version(), call.lifted() + LEAD_MICROS)
                        .anyMatch(chosen -> !chosen.isEmpty())
                || writesWhileHidden(like, hiding, call).anyMatch(intent -> intent.verb() == Intent.Verb.UNLIKE)
                || isWhatWasHidden(Map.of(), like, hiding, call);
    }

    private @Nullable LoggedChange lastHiding(Moderation call, Like like) {
        return changesOf(like)
                .subMap(call.began(), true, call.done() + LEAD_MICROS, true)
                .descendingMap()
                .values()
                .stream()
                .filter(change -> change.byAdmin() && change.chosen().isEmpty())
                .findFirst()
                .orElse(null);
    }

    private Map<String, Integer> chosenAt(Like like, long version) {
        Map.Entry<Long, LoggedChange> last = changesOf(like).floorEntry(version);
        return last == null ? Map.of() : last.getValue().chosen();
    }

    private Stream<Map<String, Integer>> chosenBetween(Like like, long from, long to) {
        return Stream.concat(
                Stream.of(chosenAt(like, from)),
                changesOf(like).subMap(from, true, to, true).values().stream().map(LoggedChange::chosen));
    }

    private NavigableMap<Long, LoggedChange> changesOf(Like like) {
        return changes.getOrDefault(like, Collections.emptyNavigableMap());
    }

    private void require(boolean holds, Object subject, String otherwise) {
        if (!holds) {
            result.add(CheckResult.Violation.WRONG_MODERATION, subject + " " + otherwise);
        }
    }
}
