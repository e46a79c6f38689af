package dev.plaudit.internal.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class GuestTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start(Tokens.settings("publicReads: true"));

    private final Client visitor = SERVICE.api().as(null);

    @Test
    void oneRequestSavesANewGuestsLikeAndTheSecretGivesThatGuestAgain() {
        String secret = UUID.randomUUID().toString();

        JsonObject made = ask("secret", secret, "ops", List.of(like("post"))).ok();
        JsonObject again = ask("secret", secret).ok();

        String user = again.getString("user");
        assertThat(Client.objects(made, "results").get(0).getBoolean("changed")).isTrue();
        assertThat(SERVICE.api().likers("post", "first")).containsExactly(user);
        assertThat(visitor.as(again.getString("token"))
                        .unlike("post", "first", user)
                        .getBoolean("changed"))
                .isTrue();
        assertThat(ask("secret", secret + "!").ok().getString("user")).isNotEqualTo(user);
    }

    @Test
    void theFirstOpsHaveAGuestsRights() {
        List<JsonObject> ops = List.of(like("story"), like("post").put("owner", "me"));

        assertThat(Client.objects(ask("ops", ops).ok(), "results"))
                .map(result -> result.getJsonObject("error").getString("code"))
                .containsExactly("forbidden", "forbidden");
        assertThat(SERVICE.metric("plaudit_degraded_total")).isEqualTo(2);
    }

    @Test
    void aShortSecretAndAnOpThatNamesAUserAreRefused() {
        assertThat(ask("secret", "guessable").json().getString("detail")).startsWith("secret must be");
        assertThat(ask("ops", List.of(like("post").put("user", "you"))).json().getString("detail"))
                .startsWith("user is not");
    }

    @Test
    void anOfficeBehindOneAddressGetsItsGuests() {
        assertThat(IntStream.range(0, 50).mapToObj(n -> ask().status())).containsOnly(200);
    }

    private Client.Reply ask(Object... fields) {
        JsonObject body = new JsonObject();
        for (int i = 0; i < fields.length; i += 2) {
            body.put((String) fields[i], fields[i + 1]);
        }
        return visitor.call("POST", "/v1/guests", body);
    }

    private static JsonObject like(String type) {
        return JsonObject.of("op", "like", "type", type, "id", "first");
    }
}
