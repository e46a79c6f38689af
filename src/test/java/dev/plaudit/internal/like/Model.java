package dev.plaudit.internal.like;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.Types;
import dev.plaudit.model.Moment;
import io.vertx.core.json.JsonObject;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One type's likes as plainly as they can be kept: what the service's answers are held against. */
final class Model {
    /** @param chosen earliest first */
    record Like(String id, String user, Map<String, Integer> chosen, String likedAt) {
        Key key() {
            return new Key(id, user);
        }

        Like with(Map<String, Integer> other) {
            return new Like(id, user, other, likedAt);
        }
    }

    record Key(String id, String user) {}

    private final Types.Type type;
    private final Map<Key, Like> likes = new HashMap<>();
    private final Map<Key, Like> hidden = new HashMap<>();
    private final Map<String, JsonObject> attributes = new TreeMap<>();

    /** When each user last acted, in half microseconds, so that an unlike can win a tie. */
    private final Map<Key, Long> lastActed = new HashMap<>();

    /** For each blocked user, whether their likes are hidden too. */
    private final Map<String, Boolean> blocks = new HashMap<>();

    Model(Types.Type type) {
        this.type = type;
    }

    /**
     * Takes a batch's op, and answers {@code changed}, {@code unchanged}, {@code superseded} or a refusal's code.
     *
     * @param now the time that the service gave the like, if it made one
     */
    String write(JsonObject op, boolean imported, @Nullable String now) {
        Key key = new Key(op.getString("id"), op.getString("user"));
        Like old = likes.getOrDefault(key, new Like(key.id, key.user, Map.of(), op.getString("likedAt", now)));
        boolean removes = List.of("unlike", "removeReaction").contains(op.getString("op"));
        String time = op.getString("at", op.getString("likedAt"));
        long acted = time == null && imported ? 0 : halfMicros(time) + (removes ? 1 : 0);
        if (op.containsKey("at")
                && acted < lastActed.getOrDefault(key, likes.containsKey(key) ? halfMicros(old.likedAt) : 0)) {
            return "superseded";
        }
        Map<String, Integer> wanted = after(op, old.chosen);
        String refusal = refusal(op, old.chosen, wanted);
        if (refusal != null) {
            return refusal;
        }
        boolean changed = !wanted.equals(old.chosen);
        if (changed || acted > 0) {
            lastActed.merge(key, acted, Math::max);
        }
        if (removes && hidden.containsKey(key)) {
            put(hidden, hidden.get(key).with(after(op, hidden.get(key).chosen)));
        }
        if (op.containsKey("owner")) {
            attributes(key.id).getMap().putIfAbsent("owner", op.getString("owner"));
        }
        put(likes, old.with(wanted));
        dropSelfLikes();
        return changed || likes.containsKey(key) == wanted.isEmpty() ? "changed" : "unchanged";
    }

    private Map<String, Integer> after(JsonObject op, Map<String, Integer> had) {
        String reaction = op.getString("reaction");
        Map<String, Integer> chosen = new LinkedHashMap<>(had);
        switch (op.getString("op")) {
            case "unlike" -> chosen.clear();
            case "removeReaction" -> chosen.remove(reaction);
            case "like" -> {
                if (reaction != null || had.isEmpty()) {
                    String only = requireNonNullElse(reaction, type.reactions().get(0));
                    return Map.of(only, had.getOrDefault(only, 1));
                }
            }
            default -> {
                if (type.perUser() == 1) {
                    chosen.clear();
                }
                chosen.put(reaction, op.getInteger("amount", had.getOrDefault(reaction, 1)));
            }
        }
        return chosen;
    }

    private @Nullable String refusal(JsonObject op, Map<String, Integer> had, Map<String, Integer> wanted) {
        JsonObject set = attributes(op.getString("id"));
        if (wanted.keySet().stream().noneMatch(each -> wanted.get(each) > had.getOrDefault(each, 0))) {
            return null;
        }
        if (isBlocked(op.getString("user"))) {
            return "blocked";
        }
        if (set.containsKey("trashed")) {
            return "trashed";
        }
        if (set.containsKey("locked")) {
            return "locked";
        }
        if (!type.selfLikes() && op.getString("user").equals(set.getString("owner", op.getString("owner")))) {
            return "forbidden";
        }
        return wanted.size() > type.perUser() ? "limit_reached" : null;
    }

    void set(String id, JsonObject values) {
        attributes(id).mergeIn(values).getMap().values().removeIf(value -> value == null || value.equals(false));
        dropSelfLikes();
    }

    private void dropSelfLikes() {
        likes.keySet().removeIf(this::isSelfLike);
    }

    private boolean isSelfLike(Key key) {
        return !type.selfLikes() && key.user.equals(attributes(key.id).getString("owner"));
    }

    /** Each admin call answers with how many likes it has counted. */
    long block(String user, boolean hide) {
        blocks.merge(user, hide, Boolean::logicalOr);
        List<Like> theirs = hide ? take(likes, key -> key.user.equals(user)) : List.of();
        theirs.forEach(like -> put(hidden, like));
        return theirs.size();
    }

    long unblock(String user) {
        blocks.remove(user);
        return give(take(hidden, key -> key.user.equals(user)), like -> like, false);
    }

    long mergeUser(String user, String into) {
        attributes.values().forEach(set -> set.getMap().replace("owner", user, into));
        dropSelfLikes();
        return move(key -> key.user.equals(user), key -> new Key(key.id, into));
    }

    long mergeResource(String id, String into) {
        long moved = move(key -> key.id.equals(id), key -> new Key(into, key.user));
        Map<String, Object> target = attributes(into).getMap();
        for (String name : List.of("owner", "parent", "base", "scope", "createdAt")) {
            Object value = attributes(id).remove(name);
            if (value != null) {
                target.merge(name, value, (own, given) -> name.equals("base") ? (Integer) own + (Integer) given : own);
            }
        }
        dropSelfLikes();
        return moved;
    }

    long erase(String user) {
        attributes.values().forEach(set -> set.getMap().remove("owner", user));
        return forget(key -> key.user.equals(user));
    }

    long removeReaction(String id, String reaction) {
        long holders = likes(like -> like.id.equals(id) && like.chosen.containsKey(reaction))
                .size();
        JsonObject removal = JsonObject.of("op", "removeReaction", "reaction", reaction);
        for (Map<Key, Like> kept : List.of(likes, hidden)) {
            take(kept, key -> key.id.equals(id)).forEach(like -> put(kept, like.with(after(removal, like.chosen))));
        }
        return holders;
    }

    long remove(String id) {
        attributes.remove(id);
        return forget(key -> key.id.equals(id));
    }

    private long forget(Predicate<Key> which) {
        hidden.keySet().removeIf(which);
        lastActed.keySet().removeIf(which);
        return take(likes, which).size();
    }

    private long move(Predicate<Key> which, UnaryOperator<Key> target) {
        lastActed.keySet().stream()
                .filter(which)
                .toList()
                .forEach(key -> lastActed.merge(target.apply(key), lastActed.remove(key), Math::max));
        UnaryOperator<Like> moved =
                like -> new Like(target.apply(like.key()).id, target.apply(like.key()).user, like.chosen, like.likedAt);
        return give(take(likes, which), moved, false) + give(take(hidden, which), moved, true);
    }

    /** Whoever has a like there keeps it. Counts those that come to be shown. */
    private long give(List<Like> taken, UnaryOperator<Like> moved, boolean stayHidden) {
        int before = likes.size();
        for (Like like : taken.stream().map(moved).toList()) {
            if (!likes.containsKey(like.key()) && !isSelfLike(like.key())) {
                (stayHidden || blocks.getOrDefault(like.user, false) ? hidden : likes).putIfAbsent(like.key(), like);
            }
        }
        return (long) likes.size() - before;
    }

    private static List<Like> take(Map<Key, Like> from, Predicate<Key> which) {
        List<Like> taken =
                from.values().stream().filter(like -> which.test(like.key())).toList();
        from.keySet().removeIf(which);
        return taken;
    }

    private static void put(Map<Key, Like> into, Like like) {
        into.compute(like.key(), (key, old) -> like.chosen.isEmpty() ? null : like);
    }

    private static long halfMicros(@Nullable String time) {
        return 2 * (time == null ? Moment.now() : Moment.parse(time)).micros();
    }

    boolean isBlocked(String user) {
        return blocks.containsKey(user);
    }

    /** Those that are set. */
    JsonObject attributes(String id) {
        return attributes.computeIfAbsent(id, first -> new JsonObject());
    }

    boolean isTrashed(String id) {
        return attributes(id).containsKey("trashed");
    }

    /** The reason for which an end user of that scope may not reach the resource, if there is one. */
    @Nullable
    String refusalToReach(String id, String scope) {
        return !scope.equals(attributes(id).getString("scope", scope)) ? "scope" : isTrashed(id) ? "trashed" : null;
    }

    /** In the order of their ids, and without the trashed ones. */
    List<String> resourcesWith(String attribute, String value) {
        return attributes.keySet().stream()
                .filter(id -> value.equals(attributes(id).getString(attribute)) && !isTrashed(id))
                .toList();
    }

    /** Oldest first. */
    List<Like> likes(Predicate<Like> which) {
        return likes.values().stream()
                .filter(which)
                .sorted(Comparator.comparing(Like::likedAt)
                        .thenComparing(Like::id)
                        .thenComparing(Like::user))
                .toList();
    }

    List<Like> likers(String id) {
        return likes(like -> like.id.equals(id));
    }

    /** As the service shows it, but for the version. */
    JsonObject summary(String id, @Nullable String viewer) {
        Map<String, Integer> users = new HashMap<>();
        Map<String, Integer> amounts = new HashMap<>();
        likers(id)
                .forEach(like -> like.chosen.forEach((reaction, amount) -> {
                    users.merge(reaction, 1, Integer::sum);
                    amounts.merge(reaction, amount, Integer::sum);
                }));
        JsonObject summary = JsonObject.of("id", id, "count", likers(id).size(), "reactions", users, "score", score(id))
                .put("amounts", type.maxAmount() > 1 ? amounts : null)
                .put("base", attributes(id).getValue("base"))
                .put("locked", attributes(id).getValue("locked"))
                .put("trashed", attributes(id).getValue("trashed"))
                .put("createdAt", attributes(id).getValue("createdAt"));
        if (viewer != null) {
            Like like = likes.get(new Key(id, viewer));
            summary.put("liked", like != null).mergeIn(like == null ? new JsonObject() : show(like));
        }
        summary.getMap().values().removeIf(Objects::isNull);
        return summary;
    }

    JsonObject show(Like like) {
        JsonObject shown =
                JsonObject.of("reaction", like.chosen.keySet().iterator().next(), "likedAt", like.likedAt);
        return type.perUser() > 1 || type.maxAmount() > 1 ? shown.put("chosen", like.chosen) : shown;
    }

    int score(String id) {
        return attributes(id).getInteger("base", 0)
                + likers(id).stream().mapToInt(this::score).sum();
    }

    int score(Like like) {
        return like.chosen.entrySet().stream()
                .mapToInt(each -> type.weights().getOrDefault(each.getKey(), 1) * each.getValue())
                .sum();
    }
}
