package dev.plaudit.bus;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import io.vertx.core.json.jackson.VertxModule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bus's JSON back into records. The generated proxy calls the methods that {@code json-mappers.properties}
 * names, and wants one for each type.
 */
public final class Replies {
    /** A newer node may answer with more fields. */
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new VertxModule())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    /** The generator takes no type parameters, so each kind of page has a record of its own. */
    public record LikerPage(List<Liker> items, @Nullable String next, boolean fresh) {}

    public record HistoryPage(List<Liked> items, @Nullable String next, boolean fresh) {}

    public record RankingPage(
            List<Answers.Item> items, @Nullable String next, boolean fresh) {}

    public record ReceivedPage(
            List<Answers.Received> items, @Nullable String next, boolean fresh) {}

    private Replies() {}

    /** Reads a message of {@link Addresses#CHANGES}. */
    public static List<Change> changes(JsonObject message) {
        return List.of(MAPPER.convertValue(message.getJsonArray("changes"), Change[].class));
    }

    public static JsonObject toJson(Record value) {
        return new JsonObject(Json.encodeToBuffer(value));
    }

    public static Resource resource(JsonObject json) {
        return MAPPER.convertValue(json, Resource.class);
    }

    public static Profile profile(JsonObject json) {
        return MAPPER.convertValue(json, Profile.class);
    }

    public static Answers.Receipt receipt(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Receipt.class);
    }

    public static Answers.View view(JsonObject json) {
        return MAPPER.convertValue(json, Answers.View.class);
    }

    public static Answers.Feed feed(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Feed.class);
    }

    public static Answers.Totals totals(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Totals.class);
    }

    public static Answers.Ranking ranking(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Ranking.class);
    }

    public static Answers.OwnerRanking ownerRanking(JsonObject json) {
        return MAPPER.convertValue(json, Answers.OwnerRanking.class);
    }

    public static Answers.Log log(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Log.class);
    }

    public static Answers.Removed removed(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Removed.class);
    }

    public static Answers.Hidden hidden(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Hidden.class);
    }

    public static Answers.Restored restored(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Restored.class);
    }

    public static Answers.Moved moved(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Moved.class);
    }

    public static LikerPage likerPage(JsonObject json) {
        return MAPPER.convertValue(json, LikerPage.class);
    }

    public static HistoryPage historyPage(JsonObject json) {
        return MAPPER.convertValue(json, HistoryPage.class);
    }

    public static RankingPage rankingPage(JsonObject json) {
        return MAPPER.convertValue(json, RankingPage.class);
    }

    public static ReceivedPage receivedPage(JsonObject json) {
        return MAPPER.convertValue(json, ReceivedPage.class);
    }

    public static Answers.Series series(JsonObject json) {
        return MAPPER.convertValue(json, Answers.Series.class);
    }
}
