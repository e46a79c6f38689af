package dev.plaudit.internal.persistence.verify;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.audit.CountAudit;
import dev.plaudit.internal.mysql.audit.Finding;
import dev.plaudit.internal.mysql.audit.TotalAudit;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.persistence.mirror.MirrorAudit;
import dev.plaudit.internal.request.Command.VerifyCommand;
import dev.plaudit.internal.value.Cursor;
import dev.plaudit.model.Answers;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks one range with each call: first every type's resources, then the owners, then the mirrors. The like rows are the truth. */
public final class Verifier {
    private static final int MAX_LISTED = 1000;

    /** No type is spelt so. */
    private static final String OWNERS = "*";

    /** @param recheck finds the range's differences in MySQL again */
    private record Range(
            long checked,
            List<Finding> findings,
            Function<SqlSession, Future<List<Finding>>> recheck,
            @Nullable String next) {}

    private final Database database;
    private final CacheAudit cache;
    private final Repairs repairs;
    private final MirrorAudit mirrors;
    private final int partitions;

    public Verifier(Database database, CacheAudit cache, Repairs repairs, MirrorAudit mirrors, int partitions) {
        this.database = database;
        this.cache = cache;
        this.repairs = repairs;
        this.mirrors = mirrors;
        this.partitions = partitions;
    }

    public Future<Answers.Verified> verify(VerifyCommand request) {
        List<String> at = request.cursor() == null ? List.of("", "") : Cursor.read(request.cursor(), 2, parts -> parts);
        if (at.get(0).startsWith(MirrorAudit.MARK)) {
            return mirrors.verify(at.get(0), at.get(1), request.repair());
        }
        return database.snapshot(session -> at.get(0).equals(OWNERS)
                        ? owners(session, at.get(1))
                        : resources(session, at.get(0), at.get(1)))
                .compose(range -> request.repair() && !range.findings.isEmpty()
                        ? repairs.mend(range.findings, range.recheck).map(answer(range, true))
                        : succeededFuture(answer(range, false)));
    }

    private Future<Range> resources(SqlSession session, String type, String after) {
        return CountAudit.next(session, type, after)
                .compose(audit -> audit.run(session, partitions)
                        .compose(counts -> cache.run(session, counts.tallies())
                                .compose(inCache -> following(session, audit)
                                        .map(next -> new Range(
                                                counts.tallies().size(),
                                                Stream.concat(counts.findings().stream(), inCache.stream())
                                                        .toList(),
                                                locked -> audit.run(locked, partitions)
                                                        .map(CountAudit.Result::findings),
                                                next)))));
    }

    private static Future<String> following(SqlSession session, CountAudit done) {
        return done.upTo() != null
                ? succeededFuture(Cursor.of(done.type(), done.upTo()))
                : CountAudit.typeAfter(session, done.type()).map(type -> Cursor.of(type.orElse(OWNERS), ""));
    }

    private Future<Range> owners(SqlSession session, String after) {
        return TotalAudit.next(session, after)
                .compose(audit -> audit.run(session)
                        .map(findings -> new Range(
                                0,
                                findings,
                                audit::run,
                                audit.upTo() == null ? mirrors.firstCursor() : Cursor.of(OWNERS, audit.upTo()))));
    }

    private static Answers.Verified answer(Range range, boolean repaired) {
        return new Answers.Verified(
                range.checked,
                range.findings.stream()
                        .limit(MAX_LISTED)
                        .map(finding -> finding.toDifference(repaired))
                        .toList(),
                range.next);
    }
}
