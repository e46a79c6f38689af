package dev.plaudit.internal.persistence.fold;

import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;

/** @param now by MySQL's clock, as the transaction began */
record FoldSession(SqlSession session, Moment now, TypeCatalog types) {
    static Future<FoldSession> of(SqlSession session, TypeCatalog types) {
        return MySqlClock.now(session).map(now -> new FoldSession(session, now, types));
    }
}
