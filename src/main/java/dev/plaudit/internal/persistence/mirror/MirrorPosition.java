package dev.plaudit.internal.persistence.mirror;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.FollowerRow;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/**
 * How far a mirror has come. It is a locked row that commits with the counts, so nodes take turns and none writes an
 * older count over a newer.
 *
 * @param target what the last full comparison was begun for
 * @param position in the log; later changes are yet to be mirrored
 * @param copied where the full comparison goes on; null once it is over
 */
record MirrorPosition(
        String target, long position, @Nullable String copied) {
    private static final MirrorPosition NONE = new MirrorPosition("", 0, null);

    static Future<MirrorPosition> lock(SqlSession session, String type) {
        return row(type).lock(session, NONE);
    }

    static Future<MirrorPosition> read(SqlSession session, String type) {
        return row(type).read(session).map(found -> found.orElse(NONE));
    }

    static FollowerRow<MirrorPosition> row(String type) {
        return new FollowerRow<>("mirror." + type, MirrorPosition.class);
    }
}
