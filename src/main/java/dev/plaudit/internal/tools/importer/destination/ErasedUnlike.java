package dev.plaudit.internal.tools.importer.destination;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.ImportOp;
import dev.plaudit.internal.tools.client.ServiceClient;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A logged unlike whose user has been erased since. An older export still names that user, so the like is found
 * by its time.
 */
public record ErasedUnlike(Resource resource, Moment likedAt) implements ImportOp {
    @Override
    public String toJson() {
        return JsonObject.of("op", "unlike", "type", resource.type(), "id", resource.id(), "likedAt", likedAt)
                .encode();
    }

    /**
     * The unlike to make, or none if the like is gone already. Earlier rows must have been applied.
     *
     * @throws Problem rather than risk another user's like
     */
    Optional<BatchOp> resolve(ServiceClient service) {
        List<String> users = likersAtThatTime(service);
        if (users.isEmpty()) {
            return Optional.empty();
        }
        // The service gives each like its own microsecond. Imported times are coarser and often shared, so the one
        // like that has such a time may be the only one left of several.
        if (users.size() > 1 || likedAt.micros() % 1_000 == 0) {
            throw Problem.invalid("cannot tell which like of " + resource.type() + " "
                    + TerminalText.value(resource.id()) + " was the erased user's; erase that user again by id");
        }
        return Optional.of(new BatchOp.UnlikeOp(resource.type(), resource.id(), users.get(0), null));
    }

    /** Two at most, which is enough to know that it is not one. */
    private List<String> likersAtThatTime(ServiceClient service) {
        String path =
                "/v1/resources/" + resource.type() + "/" + ServiceClient.encode(resource.id()) + "/likes?limit=100";
        List<String> users = new ArrayList<>();
        for (JsonNode page : service.freshPages(path)) {
            for (JsonNode liker : page) {
                Moment time = Moment.parse(liker.path("likedAt").asText());
                if (time.micros() < likedAt.micros() || users.size() == 2) {
                    return users;
                }
                if (time.equals(likedAt)) {
                    users.add(liker.path("user").asText());
                }
            }
        }
        return users;
    }
}
