package dev.plaudit.internal.mysql.ranking;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The top lists of one type, which only a transaction that holds the fold's lock may save. A list is one row. */
public final class TopListRows {

    /** Starts the stored measure of a list of owners. */
    private static final String OWNERS = "owners:";

    private final SqlSession session;
    private final String type;
    private final Map<TopList.ListKey, TopList.State> stored = new HashMap<>();
    private final Map<TopList.ListKey, TopList> lists = new HashMap<>();

    private TopListRows(SqlSession session, String type, List<TopList> found) {
        this.session = session;
        this.type = type;
        for (TopList list : found) {
            stored.put(list.key(), list.state());
            lists.put(list.key(), list);
        }
    }

    public static Future<TopListRows> load(SqlSession session, String type) {
        return session.list(select(type), TopListRows::list).map(found -> new TopListRows(session, type, found));
    }

    /** One list, for a reader. */
    public static Future<Optional<TopList>> find(SqlSession session, String type, TopList.ListKey key) {
        return session.first(
                select(type).add("AND since = ? AND measure = ?", key.since(), measure(key)), TopListRows::list);
    }

    public Collection<TopList> all() {
        return lists.values();
    }

    /** Drops the lists that are not wanted, and adds those that are missing. */
    public void keep(Set<TopList.ListKey> wanted) {
        lists.keySet().retainAll(wanted);
        wanted.forEach(key -> lists.computeIfAbsent(key, TopList::unscanned));
    }

    /** Writes only what has changed. */
    public Future<Void> save() {
        List<TopList.ListKey> dropped =
                stored.keySet().stream().filter(key -> !lists.containsKey(key)).toList();
        List<@Nullable Object[]> changed = lists.values().stream()
                .filter(list -> !list.state().equals(stored.get(list.key())))
                .map(list -> SqlSession.row(type, list.key().since(), measure(list.key()), Json.encode(list.state())))
                .toList();
        return session.runBy(
                        dropped,
                        some -> Sql.of("DELETE FROM #top_lists WHERE type = ? AND (", type)
                                .repeat(
                                        "(since = ? AND measure = ?)",
                                        " OR",
                                        some,
                                        key -> List.of(key.since(), measure(key)))
                                .add(")"))
                .compose(deleted -> session.insert(
                        "#top_lists (type, since, measure, leaders)", changed, "leaders = VALUES(leaders)"));
    }

    private static String measure(TopList.ListKey key) {
        return (key.ofOwners() ? OWNERS : "") + key.measure();
    }

    private static Sql select(String type) {
        return Sql.of("SELECT since, measure, leaders FROM #top_lists WHERE type = ?", type);
    }

    private static TopList list(Row row) {
        String measure = RowValues.text(row, 1);
        boolean ofOwners = measure.startsWith(OWNERS);
        TopList.ListKey key = new TopList.ListKey(
                RowValues.time(row, 0), measure.substring(ofOwners ? OWNERS.length() : 0), ofOwners);
        try {
            return new TopList(key, Json.decodeValue(row.getBuffer(2), TopList.State.class));
        } catch (DecodeException damaged) {
            LoggerFactory.getLogger(TopListRows.class).warn("The top list {} is damaged, and will be rebuilt.", key);
            return TopList.unscanned(key);
        }
    }
}
