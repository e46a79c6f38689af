package dev.plaudit.internal.like;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Likes as plainly as they can be kept: what the service's answers are held against. */
final class Model {
    record Like(String id, String user, String reaction, String likedAt) {}

    private final List<Like> likes = new ArrayList<>();
    private final Map<String, String> owners = new HashMap<>();

    /** Each of these answers whether it changed a like. */
    boolean like(String id, String user, @Nullable String reaction, @Nullable String owner, String likedAt) {
        if (owner != null) {
            owners.putIfAbsent(id, owner);
        }
        Optional<Like> old = find(id, user);
        if (old.isPresent() && (reaction == null || reaction.equals(old.get().reaction))) {
            return false;
        }
        unlike(id, user);
        return likes.add(new Like(
                id,
                user,
                requireNonNullElse(reaction, "like"),
                old.map(Like::likedAt).orElse(likedAt)));
    }

    boolean unlike(String id, String user) {
        return find(id, user).map(likes::remove).orElse(false);
    }

    void setOwner(String id, String owner) {
        owners.put(id, owner);
    }

    long merge(String user, String into) {
        owners.replaceAll((id, owner) -> owner.equals(user) ? into : owner);
        long moved = 0;
        for (Like like : history(user)) {
            unlike(like.id, user);
            if (find(like.id, into).isEmpty()) {
                likes.add(new Like(like.id, into, like.reaction, like.likedAt));
                moved++;
            }
        }
        return moved;
    }

    long erase(String user) {
        owners.values().removeIf(user::equals);
        List<Like> theirs = history(user);
        likes.removeAll(theirs);
        return theirs.size();
    }

    Optional<Like> find(String id, String user) {
        return likes.stream()
                .filter(like -> like.id.equals(id) && like.user.equals(user))
                .findFirst();
    }

    @Nullable
    String owner(String id) {
        return owners.get(id);
    }

    /** Oldest first. */
    List<Like> likers(String id) {
        return likes.stream()
                .filter(like -> like.id.equals(id))
                .sorted(Comparator.comparing(Like::likedAt).thenComparing(Like::user))
                .toList();
    }

    List<Like> history(String user) {
        return likes.stream()
                .filter(like -> like.user.equals(user))
                .sorted(Comparator.comparing(Like::likedAt).thenComparing(Like::id))
                .toList();
    }

    Map<String, Object> reactions(String id) {
        Map<String, Object> counts = new HashMap<>();
        likers(id).forEach(like -> counts.merge(like.reaction, 1, (a, b) -> (Integer) a + 1));
        return counts;
    }

    long received(String owner) {
        return likes.stream().filter(like -> owner.equals(owners.get(like.id))).count();
    }
}
