package dev.plaudit.internal.persistence.verify;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.audit.CountAudit;
import dev.plaudit.internal.mysql.audit.Finding;
import dev.plaudit.internal.mysql.audit.TotalAudit;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.persistence.fold.Folder;
import dev.plaudit.internal.persistence.mirror.MirrorAudit;
import dev.plaudit.internal.request.AdminCommand.VerifyCommand;
import dev.plaudit.internal.value.query.Cursor;
import dev.plaudit.model.Answers;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks one range with each call: first every type's resources, then the owners, then the mirrors. The like rows are the truth. Within a
 * range, what the flush writes is checked and mended before what is folded from it.
 */
public final class Verifier {

    /** No type is spelt so. */
    private static final String OWNERS = "*";

    /**
     * @param recheck finds the range's differences in MySQL again
     * @param folded checks its folded rows, and mends them if told to
     */
    private record Range(
            long checked,
            List<Finding> findings,
            Function<SqlSession, Future<List<Finding>>> recheck,
            Function<Boolean, Future<List<Answers.Difference>>> folded,
            @Nullable String next) {}

    private final Database database;
    private final CacheAudit cache;
    private final Repairs repairs;
    private final MirrorAudit mirrors;
    private final Folder folder;
    private final int partitions;

    public Verifier(
            Database database, CacheAudit cache, Repairs repairs, MirrorAudit mirrors, Folder folder, int partitions) {
        this.database = database;
        this.cache = cache;
        this.repairs = repairs;
        this.mirrors = mirrors;
        this.folder = folder;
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
                .compose(range -> (request.repair() && !range.findings.isEmpty()
                                ? repairs.mend(range.findings, range.recheck)
                                : succeededFuture())
                        .compose(mended -> request.repair() || range.findings.isEmpty()
                                ? range.folded.apply(request.repair())
                                : succeededFuture(List.<Answers.Difference>of()))
                        .map(folded -> answer(range, folded, request.repair())));
    }

    private Future<Range> resources(SqlSession session, String type, String after) {
        return CountAudit.nextRange(session, type, after).compose(ids -> {
            CountAudit audit = new CountAudit(type, ids);
            return audit.run(session, partitions)
                    .compose(counts -> cache.run(session, counts.tallies())
                            .compose(inCache -> following(session, type, ids.upTo())
                                    .map(next -> new Range(
                                            counts.tallies().size(),
                                            Stream.concat(counts.findings().stream(), inCache.stream())
                                                    .toList(),
                                            locked -> audit.run(locked, partitions)
                                                    .map(CountAudit.Result::findings),
                                            repair -> folder.verifyResources(type, ids, repair),
                                            next))));
        });
    }

    private static Future<String> following(SqlSession session, String type, @Nullable String upTo) {
        return upTo != null
                ? succeededFuture(Cursor.of(type, upTo))
                : CountAudit.typeAfter(session, type).map(next -> Cursor.of(next.orElse(OWNERS), ""));
    }

    private Future<Range> owners(SqlSession session, String after) {
        return TotalAudit.next(session, after).compose(audit -> {
            String upTo = audit.range().upTo();
            return audit.run(session)
                    .map(findings -> new Range(
                            0,
                            findings,
                            audit::run,
                            repair -> folder.verifyOwners(audit.range(), repair),
                            upTo == null ? mirrors.firstCursor() : Cursor.of(OWNERS, upTo)));
        });
    }

    private static Answers.Verified answer(Range range, List<Answers.Difference> folded, boolean repaired) {
        return new Answers.Verified(
                range.checked,
                Stream.concat(range.findings.stream().map(finding -> finding.toDifference(repaired)), folded.stream())
                        .limit(Folder.MAX_DIFFERENCES)
                        .toList(),
                range.next);
    }
}
