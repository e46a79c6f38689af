package dev.plaudit.chaos.checks;

import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.model.Resource;
import java.util.HashMap;
import java.util.Map;

/** A resource's likes, as far as the log has been played. */
final class ReplayedResource {
    private final Resource resource;
    private final Map<String, Map<String, Integer>> likes = new HashMap<>();
    private long score;

    ReplayedResource(Resource resource) {
        this.resource = resource;
    }

    void play(LoggedChange change) {
        score += Population.score(resource, change.chosen()) - Population.score(resource, chosenBy(change.user()));
        likes.compute(change.user(), (user, before) -> change.chosen().isEmpty() ? null : change.chosen());
    }

    Map<String, Integer> chosenBy(String user) {
        return likes.getOrDefault(user, Map.of());
    }

    /** By user. */
    Map<String, Map<String, Integer>> likes() {
        return likes;
    }

    long count() {
        return likes.size();
    }

    long score() {
        return score;
    }
}
