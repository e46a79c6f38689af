package dev.plaudit.internal.mysql.audit;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Answers;
import io.vertx.core.Future;
import java.util.function.Function;

/** A number that differs from the like rows, and the way to put it right. */
public record Finding(
        String kind, String subject, Object expected, Object found, Function<SqlSession, Future<Void>> mend) {
    public Answers.Difference toDifference(boolean repaired) {
        return new Answers.Difference(kind, subject, expected.toString(), found.toString(), repaired);
    }
}
