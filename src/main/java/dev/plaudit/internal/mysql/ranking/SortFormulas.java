package dev.plaudit.internal.mysql.ranking;

import dev.plaudit.internal.mysql.fold.Figures;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.model.Moment;
import org.jspecify.annotations.Nullable;

/** What resources are ranked by, highest first. No value changes with time, and every JVM works out the same bits. */
final class SortFormulas {
    /** A post that is this much newer ranks with one that has ten times its score. */
    private static final double HOT_SECONDS = 45_000;

    /** For a confidence of 80%. */
    private static final double Z = 1.281551565545;

    /** Every resource starts with so many ratings in the middle of the scale. */
    private static final int ASSUMED_RATINGS = 5;

    private SortFormulas() {}

    static double value(RankBy by, Tally tally, Scoring scoring) {
        Figures figures = Figures.of(tally, scoring);
        return switch (by) {
            case LIKES -> figures.likes();
            case SCORE -> figures.score();
            case HOT -> hot(figures.score(), tally.attributes().createdAt());
            case BEST -> wilsonLowerBound((double) figures.up(), (double) figures.down());
            case CONTROVERSIAL -> controversy((double) figures.up(), (double) figures.down());
            case RATING -> rating(tally, scoring.stars());
        };
    }

    private static double hot(long score, @Nullable Moment createdAt) {
        double seconds = createdAt == null ? 0 : createdAt.micros() / 1e6;
        return Long.signum(score) * StrictMath.log10(Math.max(Math.abs((double) score), 1)) + seconds / HOT_SECONDS;
    }

    /** With no upvote it is 0, which rounding would miss by a little either way. */
    private static double wilsonLowerBound(double up, double down) {
        double votes = up + down;
        double share = up / votes;
        double margin = Z * StrictMath.sqrt((share * (1 - share) + Z * Z / (4 * votes)) / votes);
        return up == 0 ? 0 : (share + Z * Z / (2 * votes) - margin) / (1 + Z * Z / votes);
    }

    private static double controversy(double up, double down) {
        return up == 0 || down == 0 ? 0 : StrictMath.pow(up + down, Math.min(up, down) / Math.max(up, down));
    }

    private static double rating(Tally tally, int stars) {
        double sum =
                tally.amounts().values().stream().mapToDouble(Long::doubleValue).sum();
        return (sum + ASSUMED_RATINGS * (1 + stars) / 2.0) / (tally.count() + ASSUMED_RATINGS);
    }
}
