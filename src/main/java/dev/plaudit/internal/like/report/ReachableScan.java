package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one page of a list of resources, and leaves out those that are trashed or that the caller may not reach. Their attributes
 * come from {@code resources}, which has a scope before its {@code PATCH} is answered. It looks at a limited number, so a page
 * may be short, or empty, while more follows.
 *
 * @param <P> a place in the list
 */
abstract class ReachableScan<P> {
    private static final int MAX_SCANNED = 2000;
    private static final int STEP = 256;

    private final SqlSession session;
    private final Requester requester;
    private final int limit;
    private final List<P> found = new ArrayList<>();
    private int scanned;

    ReachableScan(SqlSession session, Requester requester, int limit) {
        this.session = session;
        this.requester = requester;
        this.limit = limit;
    }

    static boolean isListed(Attributes attributes, Requester requester) {
        return attributes.trashed() == null && requester.refusal(attributes) == null;
    }

    /** The next so many places, or all that are left. */
    abstract Future<List<P>> read(@Nullable P after, int size);

    abstract Resource resourceAt(P place);

    abstract String cursorAt(P place);

    abstract P placeAt(String cursor);

    /** A filter of the list's own. */
    boolean matches(Attributes attributes) {
        return true;
    }

    /** Whether it has passed over many places already. */
    final boolean isSparse() {
        return scanned >= STEP;
    }

    final Future<Page<P>> page(@Nullable String cursor, boolean fresh) {
        return cursor == null
                ? scan(null, limit + 1, fresh)
                : SealedCursors.open(session, cursor).compose(plain -> scan(placeAt(plain), limit + 1, fresh));
    }

    private Future<Page<P>> scan(@Nullable P after, int size, boolean fresh) {
        return read(after, size)
                .compose(places -> keepListed(places).compose(kept -> {
                    scanned += places.size();
                    if (found.size() > limit) {
                        return succeededFuture(
                                new Page<>(found.subList(0, limit), cursorAt(found.get(limit - 1)), fresh));
                    }
                    if (places.size() < size) {
                        return succeededFuture(new Page<>(found, null, fresh));
                    }
                    P last = places.get(size - 1);
                    if (scanned < MAX_SCANNED) {
                        return scan(last, STEP, fresh);
                    }
                    return (requester.isBackend()
                                    ? succeededFuture(cursorAt(last))
                                    : SealedCursors.seal(session, cursorAt(last)))
                            .map(next -> new Page<>(found, next, fresh));
                }));
    }

    private Future<?> keepListed(List<P> places) {
        return TallyRows.listAttributes(
                        session, places.stream().map(this::resourceAt).toList())
                .onSuccess(stored -> {
                    for (P place : places) {
                        Attributes attributes = stored.getOrDefault(resourceAt(place), Attributes.NONE);
                        if (matches(attributes) && isListed(attributes, requester)) {
                            found.add(place);
                        }
                    }
                });
    }
}
