package dev.plaudit.internal.tools.cli;

import static org.awaitility.Awaitility.await;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.TestService;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** An application with a likes table of its own, whose users like, unlike and like again until it is paused. */
final class OldSite implements AutoCloseable {
    private static final int ARTICLES = 30;
    static final int USERS = 60;

    enum WritesTo {
        TABLE,
        BOTH,
        PLAUDIT
    }

    private final TestService service;
    private final boolean marks;
    private final List<String> requests;
    private final Connection database;
    private final Random random = new Random(15);
    private final ScheduledExecutorService users = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger actions = new AtomicInteger();
    private final Future<?> traffic;
    private WritesTo writesTo = WritesTo.TABLE;

    /**
     * @param marks whether the table marks a withdrawn like, or deletes its row
     * @param requests the guide's like and unlike
     */
    OldSite(TestService service, boolean marks, List<String> requests) throws SQLException {
        this.service = service;
        this.marks = marks;
        this.requests = requests;
        this.database = service.connect();
        execute("CREATE TABLE article (id INT PRIMARY KEY, total_like_count INT NOT NULL DEFAULT 0)");
        execute("CREATE TABLE article_like (article_id INT, user_id INT, created_at DATETIME(6), "
                + (marks ? "deleted BIT(1), updated_at DATETIME(6), " : "") + "PRIMARY KEY (article_id, user_id))");
        database.setAutoCommit(false);
        for (int article = 0; article < ARTICLES; article++) {
            execute("INSERT INTO article (id) VALUES (?)", article);
            for (int user = 0; user < USERS; user += 2) {
                store(user % 10 > 0, article, user, Moment.now().minus(Duration.ofDays(random.nextInt(400))));
            }
        }
        database.setAutoCommit(true);
        traffic = users.scheduleWithFixedDelay(this::act, 0, 10, TimeUnit.MILLISECONDS);
    }

    synchronized void writeTo(WritesTo stores) {
        writesTo = stores;
    }

    void awaitMoreActions() throws ExecutionException, InterruptedException {
        int enough = actions.get() + 50;
        await().until(() -> actions.get() >= enough || traffic.isDone());
        if (traffic.isDone()) {
            traffic.get();
        }
    }

    void pause() {
        users.shutdown();
        await().until(users::isTerminated);
    }

    synchronized void store(boolean likes, int article, int user, Moment at) throws SQLException {
        if (marks) {
            execute(
                    "INSERT INTO article_like VALUES (?, ?, ?, ?, ?) ON DUPLICATE KEY UPDATE deleted = ?, updated_at = ?",
                    article,
                    user,
                    at.toUtc(),
                    !likes,
                    at.toUtc(),
                    !likes,
                    at.toUtc());
        } else if (likes) {
            execute("INSERT IGNORE INTO article_like VALUES (?, ?, ?)", article, user, at.toUtc());
        } else {
            execute("DELETE FROM article_like WHERE article_id = ? AND user_id = ?", article, user);
        }
    }

    List<List<String>> standingLikes() {
        return service.sql("SELECT article_id, user_id FROM article_like" + (marks ? " WHERE NOT deleted" : ""));
    }

    @Override
    public void close() throws SQLException {
        pause();
        database.close();
    }

    /** Half the traffic is on a few likes, so that those change during every step. */
    private synchronized void act() {
        boolean popular = random.nextBoolean();
        int article = random.nextInt(popular ? 2 : ARTICLES);
        int user = random.nextInt(popular ? 5 : USERS);
        boolean likes = random.nextBoolean();
        Moment at = Moment.now();
        try {
            if (writesTo != WritesTo.PLAUDIT) {
                store(likes, article, user, at);
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        if (writesTo != WritesTo.TABLE) {
            String[] request = requests.get(likes ? 0 : 1)
                    .replace("/42/likes/1001", "/" + article + "/likes/" + user)
                    .replace("2026-01-31T13:45:00.123456Z", at.toString())
                    .split(" ", 3);
            await().pollDelay(Duration.ZERO)
                    .ignoreException(UncheckedIOException.class)
                    .until(() -> service.api()
                                    .call(request[0], request[1], request.length > 2 ? request[2] : null)
                                    .status()
                            == 200);
        }
        actions.incrementAndGet();
    }

    private void execute(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = database.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.execute();
        }
    }
}
