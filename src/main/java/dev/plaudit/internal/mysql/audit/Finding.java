package dev.plaudit.internal.mysql.audit;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A number that differs from the like rows, and the way to put it right.
 *
 * @param resource the one whose row or cache entry is wrong; null for a sum, which only MySQL holds
 */
public record Finding(
        String kind,
        String subject,
        Object expected,
        Object found,
        Function<SqlSession, Future<Void>> mend,
        @Nullable Resource resource) {

    public Finding(
            String kind, String subject, Object expected, Object found, Function<SqlSession, Future<Void>> mend) {
        this(kind, subject, expected, found, mend, null);
    }

    public boolean isOfSum() {
        return resource == null;
    }

    public Answers.Difference toDifference(boolean repaired) {
        return new Answers.Difference(kind, subject, expected.toString(), found.toString(), repaired);
    }
}
