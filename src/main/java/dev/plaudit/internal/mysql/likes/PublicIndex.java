package dev.plaudit.internal.mysql.likes;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.PrivateReactions;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says that {@link PublicLikeRows} holds a resource's likes that have a reaction other than these. It names them itself,
 * so a node keeps it right whatever that node's settings are.
 *
 * @param filledTo the last user whose like it is sure to hold; null once it is whole
 */
public record PublicIndex(
        Resource resource,
        PrivateReactions leftOut,
        @Nullable String filledTo) {
    private static final String SELECT = "SELECT type, resource_id, private_reactions, filled_to FROM #public_indexes";

    public static PublicIndex unfilled(Resource resource, PrivateReactions leftOut) {
        return new PublicIndex(resource, leftOut, "");
    }

    /** As it is stored, or unfilled if there is none that leaves out just these reactions. */
    public static Future<PublicIndex> of(SqlSession session, Resource resource, PrivateReactions leftOut) {
        return find(session, List.of(resource))
                .map(found -> found.stream()
                        .filter(index -> index.leftOut.equals(leftOut))
                        .findAny()
                        .orElse(unfilled(resource, leftOut)));
    }

    /** Most types have none, which one short statement tells. */
    static Future<List<PublicIndex>> among(SqlSession session, Collection<Resource> resources) {
        return session.list(Sql.of("SELECT type FROM #public_indexes GROUP BY type"), row -> RowValues.text(row, 0))
                .compose(types -> find(
                        session,
                        resources.stream()
                                .filter(each -> types.contains(each.type()))
                                .toList()));
    }

    public static Future<List<PublicIndex>> within(SqlSession session, String type, Ids ids) {
        return session.list(ids.restrict(Sql.of(SELECT + " WHERE type = ?", type), "resource_id"), PublicIndex::read);
    }

    public boolean isWhole() {
        return filledTo == null;
    }

    /** The session must hold the lock of the resource's partition. */
    public Future<Void> save(SqlSession session) {
        return session.insert(
                "#public_indexes (type, resource_id, private_reactions, filled_to)",
                Collections.singletonList(
                        SqlSession.row(resource.type(), resource.id(), String.join("\n", leftOut.stored()), filledTo)),
                "private_reactions = VALUES(private_reactions), filled_to = VALUES(filled_to)");
    }

    private static Future<List<PublicIndex>> find(SqlSession session, List<Resource> resources) {
        return session.listBy(
                resources,
                some -> Sql.of(SELECT + " FORCE INDEX (PRIMARY) WHERE").anyOf(some),
                PublicIndex::read);
    }

    private static PublicIndex read(Row row) {
        return new PublicIndex(
                RowValues.resource(row, 0),
                new PrivateReactions(Set.of(RowValues.text(row, 2).split("\n"))),
                RowValues.optionalText(row, 3));
    }
}
