package dev.plaudit.chaos;

import static dev.plaudit.testing.Patiently.awaiting;

import dev.plaudit.chaos.history.Moderation;
import dev.plaudit.chaos.history.Moderation.Kind;
import dev.plaudit.chaos.history.Operation;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Makes every kind of admin call on what the clients are writing to, one at a time, through any node. */
public final class Moderator {
    private static final List<Kind> KINDS = List.of(Kind.values());

    private final List<Client> nodes;
    private final Random random;
    private final Runnable whileInForce;
    private final List<Moderation> history = new ArrayList<>();

    public Moderator(List<Client> nodes, long seed, Runnable whileInForce) {
        this.nodes = nodes;
        this.random = new Random(seed);
        this.whileInForce = whileInForce;
    }

    public List<Moderation> history() {
        return history;
    }

    /** Takes the kinds in turn. It leaves nothing in force. */
    public void moderate() {
        Kind kind = KINDS.get(history.size() % KINDS.size());
        history.add(
                switch (kind) {
                    case LOCK -> lock(Population.RESOURCES.get(random.nextInt(Population.HOT)));
                    case BLOCK, HIDE -> block(kind, Population.USERS.get(random.nextInt(10)));
                    case MERGE, REMOVE, CLEAR_REACTION -> takeFromResource(kind);
                    case MERGE_USER, ERASE -> takeFromLeaver(kind);
                });
    }

    private Moderation lock(Resource resource) {
        String path = "/v1/resources/" + resource.type() + "/" + resource.id();
        long began = Operation.now();
        long done = untilDone("PATCH", path, JsonObject.of("locked", true));
        whileInForce.run();
        long lifting = Operation.now();
        return new Moderation(
                Kind.LOCK,
                null,
                resource,
                null,
                began,
                done,
                lifting,
                untilDone("PATCH", path, JsonObject.of("locked", false)));
    }

    private Moderation block(Kind kind, String user) {
        String path = "/v1/admin/users/" + user + "/block";
        long began = Operation.now();
        long done = untilDone("PUT", path, JsonObject.of("hide", kind == Kind.HIDE));
        whileInForce.run();
        long lifting = Operation.now();
        return new Moderation(kind, user, null, null, began, done, lifting, untilDone("DELETE", path, null));
    }

    /** Not on the type with late writes, whose stamps would go too. Afterwards the resource gets its owner back. */
    private Moderation takeFromResource(Kind kind) {
        String type = random.nextBoolean() ? Population.POST : Population.STORY;
        List<Resource> pair = new ArrayList<>(Population.RESOURCES.stream()
                .filter(each -> each.type().equals(type))
                .limit(6)
                .toList());
        Collections.shuffle(pair, random);
        String path = "/resources/" + type + "/" + pair.get(0).id();
        String argument = kind == Kind.MERGE ? pair.get(1).id() : Population.REACTIONS.get(random.nextInt(3));
        long began = Operation.now();
        long done = kind == Kind.MERGE
                ? untilDone("POST", "/v1/admin" + path + "/merge", JsonObject.of("into", argument))
                : untilDone("DELETE", "/v1/admin" + path + (kind == Kind.REMOVE ? "" : "?reaction=" + argument), null);
        untilDone("PATCH", "/v1" + path + "?durable=true", JsonObject.of("owner", Population.owner(pair.get(0))));
        return new Moderation(kind, null, pair.get(0), argument, began, done, done, done);
    }

    private Moderation takeFromLeaver(Kind kind) {
        String path = "/v1/admin/users/" + Population.LEAVER;
        long began = Operation.now();
        long done = kind == Kind.ERASE
                ? untilDone("DELETE", path, null)
                : untilDone("POST", path + "/merge", JsonObject.of("into", Population.HEIR));
        return new Moderation(kind, Population.LEAVER, null, Population.HEIR, began, done, done, done);
    }

    /** Answers with the time. An erasure needs some calm seconds in a row, which can take minutes to come. */
    private long untilDone(String method, String path, @Nullable JsonObject body) {
        awaiting(method + " " + path)
                .atMost(Duration.ofMinutes(8))
                .ignoreException(UncheckedIOException.class)
                .until(() -> {
                    Client.Reply reply = nodes.get(random.nextInt(nodes.size())).call(method, path, body);
                    return reply.status() != 503 && reply.ok().getBoolean("done", true);
                });
        return Operation.now();
    }
}
