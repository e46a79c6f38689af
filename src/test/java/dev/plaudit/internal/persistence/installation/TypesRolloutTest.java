package dev.plaudit.internal.persistence.installation;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TypesRolloutTest {
    private static final String AUTH =
            "auth: {apiKeys: [a-key-that-is-long-enough], jwtSecret: " + Tokens.SECRET + "}\n";
    private static final String POST = "post: {reactions: [a, b, c], weights: {a: 1, b: 2, c: 3}}";

    @AutoClose
    private final TestService old = TestService.start(AUTH + "types: {" + POST + "}");

    @Test
    void aNodeRefusesWritesToATypeThatOnlyAnotherDeclares() {
        JsonObject vote = op("like", "vote", "1", "ann");
        try (TestService newer = old.another(AUTH + "types: {" + POST + ", vote: {reactions: [up, down]}}")) {
            awaiting("the old node has heard")
                    .until(() -> !old.problems("refusing").isEmpty());
            assertThat(old.api().attempt(vote)).isEqualTo("unavailable");
            assertThat(old.api().as(Tokens.of("ann")).attempt(vote)).isEqualTo("unavailable");
            assertThat(old.api().attempt(op("like", "post", "1", "ann"))).isEqualTo("changed");
            assertThat(old.api().attempt(op("like", "declared-nowhere", "1", "ann")))
                    .isEqualTo("changed");
            assertThat(newer.api().like("vote", "1", "ann").getString("reaction"))
                    .isEqualTo("up");
            assertThat(List.of(old, newer))
                    .allSatisfy(node -> assertThat(node.problems("refusing"))
                            .singleElement()
                            .asString()
                            .contains("these types: vote."));
        }
        awaiting("the other node has gone").until(() -> old.problems("refusing").isEmpty());
        assertThat(old.api().attempt(op("like", "vote", "2", "ann"))).isEqualTo("changed");
    }

    @Test
    void otherSettingsOfOneTypeAreReportedAndRefuseNothing() {
        try (TestService newer = old.another(AUTH + "types: {post: {reactions: [a, b, c]}}")) {
            assertThat(newer.problems("refusing")).singleElement().asString().contains("these types: post.");
            assertThat(newer.api().attempt(op("like", "post", "1", "ann"))).isEqualTo("changed");
        }
    }

    @Test
    void aNodeThatDiedIsForgotten() {
        String key = old.keys("installation").get(0);
        old.redis("HSET", key, "node:dead", "1 {\"vote\":\"x\"}");
        awaiting("its field is deleted")
                .until(() -> old.redis("HEXISTS", key, "node:dead").toInteger() == 0);
        assertThat(old.problems("refusing")).isEmpty();
    }
}
