package dev.plaudit.internal.persistence.mirror;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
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
        return StateRows.lock(session, name(type), Json.encode(NONE)).map(MirrorPosition::decode);
    }

    static Future<MirrorPosition> read(SqlSession session, String type) {
        return StateRows.get(session, name(type))
                .map(found -> found.map(MirrorPosition::decode).orElse(NONE));
    }

    Future<Void> save(SqlSession session, String type) {
        return StateRows.set(session, name(type), Json.encode(this));
    }

    private static MirrorPosition decode(String json) {
        return Json.decodeValue(json, MirrorPosition.class);
    }

    private static String name(String type) {
        return "mirror." + type;
    }
}
