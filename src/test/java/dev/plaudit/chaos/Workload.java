package dev.plaudit.chaos;

import dev.plaudit.chaos.history.Intent;
import dev.plaudit.chaos.history.Intent.Verb;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.model.Resource;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * What one client asks. All clients draw on the same users, so they race. A few hot resources outgrow the cache's
 * window; the rest are touched ever more seldom, and keep expiring.
 */
public final class Workload {

    private static final int FEED_SIZE = 10;
    private static final int MAX_LATENESS_MILLIS = 3000;

    /** One request. A single intent goes to its own route, several reads to a feed, and several writes to a batch. */
    public record ClientRequest(List<Intent> intents, boolean durable) {}

    private final Random random;
    private final int largestBatch;

    public Workload(long seed, int largestBatch) {
        this.random = new Random(seed);
        this.largestBatch = largestBatch;
    }

    public ClientRequest next() {
        int dice = random.nextInt(10);
        if (dice < 4) {
            Intent any = write();
            return dice == 0
                    ? new ClientRequest(List.of(Intent.read(any.resource(), any.user())), false)
                    : feedWith(any);
        }
        int size = dice < 7 ? 1 : random.nextInt(2, largestBatch + 1);
        return new ClientRequest(Stream.generate(this::write).limit(size).toList(), random.nextInt(6) == 0);
    }

    /**
     * A page that has the intent's resource. Its viewer is the intent's user, or one who never likes, whom a node answers
     * from its copy alone.
     */
    ClientRequest feedWith(Intent intent) {
        String viewer = random.nextBoolean() ? intent.user() : "only-reads";
        Stream<Resource> others = Stream.generate(() -> Population.RESOURCES.get(anyResource()))
                .filter(other -> other.type().equals(intent.resource().type()));
        return new ClientRequest(
                Stream.concat(Stream.of(intent.resource()), others)
                        .distinct()
                        .limit(FEED_SIZE)
                        .map(each -> Intent.read(each, viewer))
                        .toList(),
                false);
    }

    /** For the moderator's next merge or erasure to find. */
    ClientRequest leaversWrites() {
        return new ClientRequest(
                Stream.generate(this::write)
                        .limit(FEED_SIZE)
                        .map(any -> new Intent(
                                any.verb(), any.resource(), Population.LEAVER, any.reaction(), any.amount(), any.at()))
                        .toList(),
                false);
    }

    /** Of the cold resources, some stay within the window and some outgrow it. */
    private Intent write() {
        int number = anyResource();
        Resource resource = Population.RESOURCES.get(number);
        String user = Population.USERS.get(
                random.nextInt(number < Population.HOT ? Population.USERS.size() : 4 + number % 29));
        boolean adds = random.nextInt(5) < 3;
        boolean ofOneReaction = resource.type().equals(Population.STORY) && random.nextInt(3) > 0;
        Verb verb = ofOneReaction ? (adds ? Verb.ADD_REACTION : Verb.REMOVE_REACTION) : adds ? Verb.LIKE : Verb.UNLIKE;
        String reaction = Population.REACTIONS.get(ofOneReaction || random.nextBoolean() ? random.nextInt(3) : 0);
        long at = 1000 * (System.currentTimeMillis() - random.nextInt(MAX_LATENESS_MILLIS));
        return new Intent(
                verb,
                resource,
                user,
                verb == Verb.UNLIKE ? null : reaction,
                verb == Verb.ADD_REACTION ? 1 + random.nextInt(Population.MAX_AMOUNT) : 0,
                resource.type().equals(Population.NOTE) ? at : 0);
    }

    private int anyResource() {
        return random.nextInt(
                random.nextInt(4) == 0 ? 1 + random.nextInt(Population.RESOURCES.size()) : Population.HOT);
    }
}
