package dev.plaudit.internal.like;

import static dev.plaudit.testing.Client.objects;
import static dev.plaudit.testing.Client.path;
import static dev.plaudit.testing.Client.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the type {@code post} in every way, each time through any node, and holds the answers against the model. */
final class ModelReads {
    private final Model model;
    private final Supplier<Client> anyNode;
    private final Map<String, Long> versions = new HashMap<>();

    ModelReads(Model model, Supplier<Client> anyNode) {
        this.model = model;
        this.anyNode = anyNode;
    }

    /** Any answer that holds a summary. */
    void summary(JsonObject answer, @Nullable String viewer) {
        String id = answer.getString("id");
        assertThat(without(answer, "type version user changed superseded fresh owner parent scope likers"))
                .as("seen by '%s'", viewer)
                .isEqualTo(model.summary(id, viewer));
        assertThat(answer.getLong("version"))
                .isGreaterThanOrEqualTo(versions.getOrDefault(id, 0L) + (answer.getBoolean("changed", false) ? 1 : 0));
        versions.put(id, answer.getLong("version"));
    }

    void resource(JsonObject answer) {
        summary(answer, null);
        JsonObject set = model.attributes(answer.getString("id"));
        assertThat(answer.getString("owner")).isEqualTo(set.getString("owner"));
        assertThat(answer.getString("parent")).isEqualTo(set.getString("parent"));
        assertThat(answer.getString("scope")).isEqualTo(set.getString("scope"));
    }

    void feed(String id, String other, String viewer) {
        assertThat(items(path("/v1/resources/post?id=%s&id=%s&viewer=%s", id, other, viewer)))
                .hasSize(2)
                .allSatisfy(item -> summary(item, viewer));
    }

    void asEndUser(String id, String user, String scope, boolean fresh) {
        JsonObject item = objects(
                        anyNode.get()
                                .as(Tokens.inScopes(user, scope))
                                .get(path("/v1/resources/post?id=%s&viewer=%s&fresh=%s", id, user, fresh)),
                        "items")
                .get(0);
        assertThat(item.getJsonObject("error", new JsonObject()).getString("reason"))
                .isEqualTo(model.refusalToReach(id, scope));
        assertThat(item.fieldNames()).doesNotContain("scope");
        if (!item.containsKey("error")) {
            summary(item, user);
        }
    }

    void rankingForEndUser(String user, String scope) {
        List<JsonObject> items =
                anyNode.get().as(Tokens.inScopes(user, scope)).walk("/v1/ranking/post?parent=p&by=score&limit=2");
        assertThat(strings(items, "id"))
                .isEqualTo(ranked(model.resourcesWith("parent", "p"), "score").stream()
                        .filter(id -> model.refusalToReach(id, scope) == null)
                        .toList());
    }

    void likers(String id, String order, int limit) {
        List<JsonObject> expected = likersAsShown(ordered(model.likers(id), order));
        String list = path("/v1/resources/post/%s/likes?order=%s&limit=%s", id, order, limit);
        assertThat(anyNode.get().walk(list)).isEqualTo(expected);
        assertThat(items(list + "&page=2"))
                .isEqualTo(expected.stream().skip(limit).limit(limit).toList());
    }

    void holding(String reaction, String id, String user) {
        List<Model.Like> holding = model.likes(like -> like.chosen().containsKey(reaction));
        String options = path("/likes?order=oldest&limit=2&reaction=%s", reaction);
        assertThat(anyNode.get().walk(path("/v1/resources/post/%s", id) + options))
                .isEqualTo(likersAsShown(
                        holding.stream().filter(like -> like.id().equals(id)).toList()));
        assertThat(anyNode.get().walk(path("/v1/users/%s", user) + options))
                .isEqualTo(historyAsShown(holding.stream()
                        .filter(like -> like.user().equals(user))
                        .toList()));
    }

    void friends(String id, List<String> among) {
        JsonObject body = JsonObject.of(
                "resources", JsonArray.of(JsonObject.of("type", "post", "id", id)),
                "likers", JsonObject.of("limit", 2, "among", new JsonArray(among)));
        JsonObject item = objects(anyNode.get().call("POST", "/v1/lookup", body).ok(), "items")
                .get(0);
        List<Model.Like> expected =
                ordered(model.likes(like -> like.id().equals(id) && among.contains(like.user())), "newest");
        assertThat(item.getInteger("likersCount")).isEqualTo(expected.size());
        assertThat(objects(item, "likers"))
                .isEqualTo(likersAsShown(expected.stream().limit(2).toList()));
    }

    void user(String user, String order) {
        anyNode.get().flush();
        List<Model.Like> history = model.likes(like -> like.user().equals(user));
        assertThat(anyNode.get().walk(path("/v1/users/%s/likes?limit=3&order=%s", user, order)))
                .isEqualTo(historyAsShown(ordered(history, order)));
        List<String> owned = model.resourcesWith("owner", user);
        JsonObject totals = anyNode.get().user(user);
        assertThat(totals.getMap())
                .containsEntry("given", history.size())
                .containsEntry(
                        "received",
                        model.likes(like -> owned.contains(like.id())).size())
                .containsEntry("score", owned.stream().mapToInt(model::score).sum());
        assertThat(totals.getBoolean("blocked", false)).isEqualTo(model.isBlocked(user));
    }

    void ranking(String attribute, String value, String by, String viewer) {
        String list = path("/v1/ranking/post?%s=%s&by=%s&viewer=%s&limit=2", attribute, value, by, viewer);
        List<JsonObject> items = anyNode.get().walk(list);
        assertThat(strings(items, "id")).isEqualTo(ranked(model.resourcesWith(attribute, value), by));
        items.forEach(item -> summary(item, viewer));
    }

    void received(String owner) {
        String list = path("/v1/users/%s/received?limit=2", owner);
        List<JsonObject> items = anyNode.get().walk(list);
        Function<String, List<Model.Like>> positive = id -> ordered(model.likers(id), "newest").stream()
                .filter(like -> model.score(like) > 0)
                .toList();
        assertThat(strings(items, "id"))
                .isEqualTo(model.resourcesWith("owner", owner).stream()
                        .filter(id -> !positive.apply(id).isEmpty())
                        .sorted(Comparator.comparing(
                                        (String id) -> positive.apply(id).get(0).likedAt())
                                .thenComparing(id -> id)
                                .reversed())
                        .toList());
        for (JsonObject item : items) {
            summary(item, null);
            List<Model.Like> newest = positive.apply(item.getString("id"));
            assertThat(objects(item, "likers"))
                    .isEqualTo(likersAsShown(newest.stream().limit(3).toList()));
        }
    }

    /** What trails: the top lists, and each resource's series of the days from the given one. */
    void folded(List<String> ids, String reaction, String from) {
        Map<String, Function<String, Integer>> measures = Map.of(
                "by=likes",
                id -> model.likers(id).size(),
                "by=score",
                model::score,
                path("reaction=%s", reaction),
                id -> model.likes(like -> like.id().equals(id) && like.chosen().containsKey(reaction))
                        .size());
        measures.forEach((option, measure) -> await().untilAsserted(() -> assertThat(
                        strings(items("/v1/top/post?window=all&" + option), "id"))
                .as(option)
                .filteredOn(id -> measure.apply(id) != 0)
                .isEqualTo(ids.stream()
                        .filter(id -> measure.apply(id) != 0 && !model.isTrashed(id))
                        .sorted(Comparator.comparing(measure).reversed())
                        .toList())));
        String to = Moment.parse(from).plus(Duration.ofDays(4)).toString();
        ids.forEach(id -> assertThat(items(path("/v1/resources/post/%s/series?from=%s&to=%s", id, from, to)))
                .hasSize(4)
                .allSatisfy(day -> assertThat(model.likers(id))
                        .filteredOn(like ->
                                like.likedAt().startsWith(day.getString("start").substring(0, 10)))
                        .hasSize(day.getInteger("likes"))));
    }

    /** Each change must follow from the one before, and all of them lead to the model's likes. */
    void log() {
        Map<Model.Key, JsonObject> replayed = new HashMap<>();
        for (JsonObject change : anyNode.get().events("")) {
            Model.Key key = new Model.Key(change.getString("id"), change.getString("user"));
            if (key.user() != null) {
                JsonObject chosen = change.getJsonObject("chosen", JsonObject.of(change.getString("reaction"), 1));
                JsonObject before =
                        change.getString("op").equals("unlike") ? replayed.remove(key) : replayed.put(key, chosen);
                assertThat(change.getJsonObject("previous")).as("%s", change).isEqualTo(before);
                assertThat(change.getString("op").equals("like"))
                        .as("%s", change)
                        .isEqualTo(before == null);
            }
        }
        assertThat(replayed)
                .isEqualTo(model.likes(like -> true).stream()
                        .collect(Collectors.toMap(Model.Like::key, like -> JsonObject.mapFrom(like.chosen()))));
    }

    private List<String> ranked(List<String> ids, String by) {
        return ids.stream()
                .sorted(Comparator.comparingInt(id -> by.equals("score")
                        ? -model.score(id)
                        : -model.likers(id).size()))
                .toList();
    }

    private List<JsonObject> items(String list) {
        return objects(anyNode.get().get(list), "items");
    }

    private List<JsonObject> likersAsShown(List<Model.Like> likes) {
        return likes.stream()
                .map(like -> model.show(like).put("user", like.user()))
                .toList();
    }

    private List<JsonObject> historyAsShown(List<Model.Like> likes) {
        return likes.stream()
                .map(like -> model.show(like).put("type", "post").put("id", like.id()))
                .toList();
    }

    private static List<Model.Like> ordered(List<Model.Like> oldestFirst, String order) {
        List<Model.Like> likes = new ArrayList<>(oldestFirst);
        if (order.equals("newest")) {
            Collections.reverse(likes);
        }
        return likes;
    }

    private static JsonObject without(JsonObject json, String fields) {
        JsonObject rest = json.copy();
        rest.fieldNames().removeAll(List.of(fields.split(" ", -1)));
        return rest;
    }
}
