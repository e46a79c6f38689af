package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Saved events, imported onto an export. Each test has a type of its own. */
class ReplayTest {
    private static final String SETTINGS =
            "types: {mixed: {reactions: [like, love]}, rich: {reactions: [a, b, c], perUser: 2, maxAmount: 3}}";

    @AutoClose
    private static final TestService original = TestService.start(SETTINGS);

    @AutoClose
    private static final TestService copy = TestService.start(SETTINGS);

    private final Client api = original.api();
    private final String cursor = api.get("/v1/events?after=now").getString("next");

    @Test
    void eventsFromBeforeTheExportOnReachTheLaterStateHoweverOftenTheyAreReplayed() {
        Random random = new Random(7);
        change(random, 300);
        String export = export(original, "mixed");
        change(random, 1_500);
        api.admin("POST", "/users/u1/merge", JsonObject.of("into", "u2"), "moved");
        api.admin("DELETE", "/resources/mixed/r3", null, "removed");
        String later = export(original, "mixed");
        assertThat(later).isNotEqualTo(export);

        load(export).expect(0);
        for (int round = 0; round < 2; round++) {
            load(savedAnswers()).expect(0);
            assertThat(export(copy, "mixed")).isEqualTo(later);
        }
    }

    @Test
    void soDoThoseOfReactionsAmountsAttributesAndLocks() {
        Random random = new Random(11);
        changeRich(random, 300);
        api.set("rich", "r0", JsonObject.of("base", 3));
        String export = export(original, "rich");
        changeRich(random, 900);
        api.admin("POST", "/resources/rich/r1/merge", JsonObject.of("into", "r2"), "moved");
        String later = export(original, "rich");
        assertThat(export)
                .contains("locked", "parent", "base", "scope", "trashed", "createdAt")
                .isNotEqualTo(later);

        load(export).expect(0);
        for (int round = 0; round < 2; round++) {
            load(savedAnswers()).expect(0);
            assertThat(export(copy, "rich")).isEqualTo(later);
        }
    }

    @Test
    void anErasedUsersLikeIsFoundByItsTime() {
        api.batch(List.of(
                op("like", "erased", "a/b", "leaver", "likedAt", "2024-01-31T13:45:00.000001Z"),
                op("like", "erased", "a/b", "stayer", "owner", "leaver")));
        load(export(original, "erased")).expect(0);
        api.admin("DELETE", "/users/leaver", null, "removed");

        load(api.events("&type=erased").stream().map(event -> event + "\n").collect(Collectors.joining()))
                .expect(0);

        assertThat(export(copy, "erased"))
                .isEqualTo(export(original, "erased"))
                .contains("stayer")
                .doesNotContain("leaver");
    }

    @Test
    void aTimeThatOthersMayShareNeverCostsThemTheirLike() {
        api.batch(Stream.of("gone", "kept")
                .map(user -> op("like", "shared", "1", user, "likedAt", "2024-01-31T00:00:00Z"))
                .toList());
        api.admin("DELETE", "/users/gone", null, "removed");
        load(export(original, "shared")).expect(0);

        assertThat(load(savedAnswers()).expect(1).err()).contains("erase that user again");
        assertThat(copy.api().likers("shared", "1")).containsExactly("kept");
    }

    private void change(Random random, int ops) {
        api.batch(Stream.generate(() -> anyOp(random)).limit(ops).toList());
    }

    /** Some ops meet a lock, the trash or a limit, and are refused. */
    private void changeRich(Random random, int ops) {
        api.call(
                        "POST",
                        "/v1/batch",
                        JsonObject.of(
                                "ops",
                                Stream.generate(() -> anyRichOp(random))
                                        .limit(ops)
                                        .toList()))
                .ok();
    }

    private static JsonObject anyRichOp(Random random) {
        String id = "r" + random.nextInt(8);
        String user = "u" + random.nextInt(6);
        String reaction = List.of("a", "b", "c").get(random.nextInt(3));
        JsonObject set = JsonObject.of("op", "set", "type", "rich", "id", id);
        return switch (random.nextInt(14)) {
            case 0 -> set.put("locked", random.nextBoolean());
            case 1 ->
                set.put("parent", random.nextBoolean() ? user : null)
                        .put("base", random.nextBoolean() ? random.nextInt(3) : null);
            case 2 -> op("unlike", "rich", id, user);
            case 3 -> op("like", "rich", id, user, "reaction", reaction);
            case 4, 5 -> op("removeReaction", "rich", id, user, "reaction", reaction);
            case 6 -> set.put("trashed", random.nextInt(3) == 0);
            case 7 ->
                set.put("scope", random.nextBoolean() ? user : null)
                        .put(
                                "createdAt",
                                random.nextBoolean() ? "2024-01-31T13:45:0%dZ".formatted(random.nextInt(10)) : null);
            default -> op("addReaction", "rich", id, user, "reaction", reaction, "amount", 1 + random.nextInt(3));
        };
    }

    private static JsonObject anyOp(Random random) {
        String id = "r" + random.nextInt(12);
        String user = "u" + random.nextInt(20);
        return switch (random.nextInt(10)) {
            case 0 -> JsonObject.of("op", "owner", "type", "mixed", "id", id, "owner", user);
            case 1 -> JsonObject.of("op", "disown", "type", "mixed", "id", id);
            case 2, 3, 4 -> op("unlike", "mixed", id, user);
            case 5, 6 -> op("like", "mixed", id, user, "reaction", random.nextBoolean() ? "love" : "like");
            default -> op("like", "mixed", id, user, "owner", "u" + random.nextInt(20));
        };
    }

    /** As {@code curl >> events.jsonl} leaves them: with no line break between. */
    private String savedAnswers() {
        api.flush();
        StringBuilder saved = new StringBuilder();
        JsonObject answer = JsonObject.of("next", cursor, "more", true);
        while (answer.getBoolean("more")) {
            answer = api.get("/v1/events?limit=500&after=" + answer.getString("next"));
            saved.append(answer);
        }
        return saved.toString();
    }

    private static CommandResult load(String file) {
        return CommandResult.piping(file, at(copy, "import", "-"));
    }

    private static String export(TestService from, String type) {
        return CommandResult.of(at(from, "export", "--type=" + type)).expect(0).out();
    }
}
