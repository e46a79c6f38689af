package dev.plaudit.cluster;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Likes by ever new users, spread over the partitions, from two threads until it is stopped. */
final class Traffic implements AutoCloseable {
    private static final int POSTS = 48;

    private final Client api;
    private final String type;
    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final List<Future<?>> likers;
    private final AtomicInteger next = new AtomicInteger();
    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    private final List<String> refusals = new CopyOnWriteArrayList<>();
    private volatile boolean stopping;

    /** @param query empty, or {@code ?durable=true} */
    Traffic(Client api, String type, String query) {
        this.api = api;
        this.type = type;
        this.likers = List.of(threads.submit(() -> keepLiking(query)), threads.submit(() -> keepLiking(query)));
    }

    /** Until every post has taken another like. */
    void awaitRound() {
        int from = next.get();
        awaiting("a like of every post")
                .until(() -> acknowledged.stream()
                                        .filter(n -> n >= from)
                                        .map(n -> n % POSTS)
                                        .distinct()
                                        .count()
                                == POSTS
                        || likers.stream().anyMatch(Future::isDone));
    }

    /** Checks that the log has each acknowledged like once, and that counts agree. Answers with the refusals. */
    List<String> stopAndCheck() throws InterruptedException, ExecutionException {
        close();
        for (Future<?> liker : likers) {
            liker.get();
        }
        List<String> logged = Client.strings(api.events("&type=" + type), "user");
        assertThat(new HashSet<>(logged)).hasSameSizeAs(logged);
        assertThat(acknowledged.stream().map(Traffic::user).filter(Predicate.not(Set.copyOf(logged)::contains)))
                .as("lost likes")
                .isEmpty();
        assertThat(IntStream.range(0, POSTS)
                        .mapToLong(post -> api.count(type, "p" + post))
                        .sum())
                .isEqualTo(logged.size());
        assertThat(api.verify(false)).isEmpty();
        return refusals;
    }

    @Override
    public void close() {
        stopping = true;
        threads.shutdown();
    }

    private void keepLiking(String query) {
        while (!stopping) {
            int n = next.getAndIncrement();
            Client.Reply reply = api.call("PUT", Client.likePath(type, "p" + n % POSTS, user(n)) + query);
            if (reply.status() == 200) {
                acknowledged.add(n);
            } else {
                assertThat(reply.status()).as(reply.text()).isEqualTo(503);
                refusals.add(reply.text());
            }
            // Enough to meet every moment of a failure, and no more.
            LockSupport.parkNanos(5_000_000);
        }
    }

    private static String user(int number) {
        return "u" + number;
    }
}
