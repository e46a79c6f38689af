package dev.plaudit.internal.mysql.likes;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import io.vertx.sqlclient.Row;

/** A row of the likes, or of the hidden likes. */
public record LikeRow(Resource resource, Liker liker) {
    /** From type, resource_id, user_id, reaction, liked_at and chosen. */
    public static LikeRow read(Row row) {
        return new LikeRow(RowValues.resource(row, 0), liker(row, 2));
    }

    /** From user_id, reaction, liked_at and chosen. */
    public static Liker liker(Row row, int column) {
        return new Liker(
                RowValues.text(row, column),
                RowValues.text(row, column + 1),
                RowValues.time(row, column + 2),
                null,
                ReactionColumns.choice(row, column + 3));
    }
}
