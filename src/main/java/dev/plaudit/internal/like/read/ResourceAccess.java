package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;

/** Holds a caller against a resource's scope and trash as they are now, whatever freshness the caller asked for. */
public record ResourceAccess(FeedReader feeds, Database database) {
    /** While Redis cannot say, MySQL can: a scope or a trashing is acknowledged only once MySQL holds it. */
    public Future<?> check(Resource resource, CallContext context) {
        return feeds.tallies(List.of(resource), context.deadline())
                .map(tallies -> tallies.get(0))
                .recover(reported -> database.read(session -> ResourceRows.tally(session, resource)))
                .compose(tally -> {
                    Problem refusal = context.requester().refusal(tally.attributes());
                    return refusal == null ? succeededFuture() : failedFuture(refusal);
                });
    }
}
