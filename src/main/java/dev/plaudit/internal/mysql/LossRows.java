package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.Arrays;
import java.util.Optional;

/** The last time that Redis lost data, kept in {@code state} so that every node can tell of it. */
public final class LossRows {
    private static final String FOUND_AT = "lastLoss";
    private static final String EXTENT = "lastLoss.extent";

    private LossRows() {}

    public static Future<Optional<Moment>> foundAt(SqlSession session) {
        return StateRows.get(session, FOUND_AT).map(found -> found.map(Moment::parse));
    }

    public static Future<Optional<Answers.Loss>> extent(SqlSession session) {
        return StateRows.get(session, EXTENT).map(found -> found.map(LossRows::parse));
    }

    /** Several nodes may each heal some partitions, so a loss that overlaps the stored one is added to it. */
    public static Future<Void> record(SqlSession session, Answers.Loss loss) {
        return StateRows.lock(session, EXTENT, "0 0 0")
                .map(LossRows::parse)
                .map(last -> last.to().micros() > loss.from().micros() ? last.plus(loss) : loss)
                .compose(whole -> StateRows.set(
                                session,
                                EXTENT,
                                whole.from().micros() + " " + whole.to().micros() + " " + whole.changes())
                        .compose(stored -> StateRows.put(session, FOUND_AT, whole.to())));
    }

    private static Answers.Loss parse(String stored) {
        long[] numbers =
                Arrays.stream(stored.split(" ")).mapToLong(Long::parseLong).toArray();
        return new Answers.Loss(new Moment(numbers[0]), new Moment(numbers[1]), numbers[2]);
    }
}
