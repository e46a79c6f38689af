package dev.plaudit.testing;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Many users at once. */
public final class Crowd {
    private Crowd() {}

    public static List<String> users(String stem, int count) {
        return IntStream.range(0, count).mapToObj(n -> stem + n).toList();
    }

    public static List<JsonObject> likes(String type, String id, List<String> users) {
        return users.stream().map(user -> Client.op("like", type, id, user)).toList();
    }

    /** Each call on a thread of its own. */
    public static <T> List<T> together(int calls, IntFunction<T> call) {
        return IntStream.range(0, calls)
                .mapToObj(n -> CompletableFuture.supplyAsync(() -> call.apply(n), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    /** Repeats a step in the background for as long as the body runs, and at least once. */
    public static void during(IntConsumer step, Runnable body) {
        AtomicBoolean over = new AtomicBoolean();
        together(2, role -> {
            try {
                if (role == 0) {
                    body.run();
                }
                for (int n = 0; role == 1 && (n == 0 || !over.get()); n++) {
                    step.accept(n);
                }
                return true;
            } finally {
                over.set(true);
            }
        });
    }
}
