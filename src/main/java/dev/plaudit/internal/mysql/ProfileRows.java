package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.write.ProfileEdit;
import dev.plaudit.model.Profile;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Users' names and avatars. */
public final class ProfileRows {
    private ProfileRows() {}

    /** Leaves out the users who have none. */
    public static Future<List<ProfileEdit>> find(SqlSession session, List<String> users) {
        return session.listBy(
                users,
                some -> Sql.of("SELECT user_id, profile, version FROM #profiles WHERE user_id")
                        .in(some),
                row -> new ProfileEdit(RowValues.text(row, 0), row.getString(1), row.getLong(2)));
    }

    public static Future<Optional<Profile>> of(SqlSession session, String user) {
        return find(session, List.of(user))
                .map(found -> found.stream().findFirst().map(row -> Profile.decode(row.json())));
    }

    public static Future<Void> save(SqlSession session, List<ProfileEdit> edits) {
        Map<String, ProfileEdit> last = new TreeMap<>();
        edits.forEach(edit -> last.put(edit.user(), edit));
        List<String> gone = new ArrayList<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (ProfileEdit edit : last.values()) {
            if (edit.json() == null) {
                gone.add(edit.user());
            } else {
                rows.add(SqlSession.row(edit.user(), edit.json(), edit.version()));
            }
        }
        return session.runBy(
                        gone,
                        some -> Sql.of("DELETE p FROM #profiles p FORCE INDEX (PRIMARY) WHERE user_id")
                                .in(some))
                .compose(deleted -> session.insert(
                        "#profiles (user_id, profile, version)",
                        rows,
                        "profile = VALUES(profile), version = VALUES(version)"));
    }
}
