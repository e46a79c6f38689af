package dev.plaudit.chaos.failures;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;

/**
 * Causes failures one after another, in shuffled rounds, so that each kind comes once before any comes again.
 *
 * @param calmMillis how long things work before each failure, on average
 */
public record FailureSchedule(Deployment deployment, List<InjectedFailure> kinds, int calmMillis, Random random) {

    /** Answers how many it took. */
    public int run(IntPredicate enough) throws IOException, SQLException {
        List<InjectedFailure> round = new ArrayList<>(kinds);
        int caused = 0;
        while (!enough.test(caused)) {
            if (caused % round.size() == 0) {
                Collections.shuffle(round, random);
            }
            InjectedFailure failure = round.get(caused++ % round.size());
            Pauses.millis(random.nextInt(calmMillis / 2, 3 * calmMillis / 2));
            deployment.note(failure.name() + " begins");
            failure.action().run();
            deployment.note(failure.name() + " ends");
            deployment.awaitHealing();
        }
        return caused;
    }
}
