package dev.plaudit.internal.tools.importer;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.request.WriteParser;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServedType;
import dev.plaudit.internal.tools.importer.destination.ErasedUnlike;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.mapping.RowShape;
import dev.plaudit.internal.tools.importer.upload.ModerationItem;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ops that a row stands for, given its type's settings. */
record RowOps(MappedRow row, Function<String, ServedType> types) {

    /** Where a user may have several reactions, the row's join those that they have. */
    List<? extends BatchOp.UserOp> like() {
        BatchOp.LikeOp like = plainLike();
        Map<String, Integer> chosen = row.chosen();
        if (!chosen.isEmpty()) {
            return chosen.entrySet().stream()
                    .map(each -> like.adding(each.getKey(), each.getValue()))
                    .toList();
        }
        ServedType type = types.apply(like.type());
        Integer amount = row.amount();
        boolean adds = amount != null || (like.reaction() != null && type.severalReactions());
        return List.of(adds ? like.adding(requireNonNullElse(like.reaction(), type.defaultReaction()), amount) : like);
    }

    /** For a line that says all that the user has. */
    List<? extends BatchOp> exactLike() {
        Map<String, Integer> chosen = row.chosen();
        return chosen.isEmpty() ? List.of(plainLike()) : plainLike().choosing(chosen);
    }

    /** Where a user may have several reactions, only the row's goes. */
    BatchOp.UserOp unlike() {
        String reaction = types.apply(row.type()).severalReactions() ? row.reaction() : null;
        return reaction == null
                ? wholeUnlike()
                : new BatchOp.RemoveReactionOp(row.type(), row.id(), row.user(), reaction, at());
    }

    BatchOp.UserOp wholeUnlike() {
        return new BatchOp.UnlikeOp(row.type(), row.id(), row.user(), at());
    }

    ErasedUnlike erasedUnlike() {
        return new ErasedUnlike(new Resource(row.type(), row.id()), requiredLikedAt());
    }

    /** Sets those that the row has a value for. Beside a like, an owner is the like's to record. */
    Optional<BatchOp.SetOp> filledAttributes() {
        boolean ofLike = row.columns().shape() == RowShape.LIKE;
        return ofLike && !row.columns().hasAttributes()
                ? Optional.empty()
                : attributes(ofLike ? null : row.owner()).only(Objects::nonNull);
    }

    /** Also clears those that the row has no value for. */
    BatchOp.SetOp attributes(@Nullable String owner) {
        JsonObject values = JsonObject.of("owner", owner);
        ImportField.ATTRIBUTES.forEach(field -> values.put(field.toString(), row.attribute(field)));
        return new BatchOp.SetOp(row.type(), row.id(), values.getMap());
    }

    BatchOp profile() {
        String avatarUrl = row.has(ImportField.PROFILE_AVATAR_URL) ? row.text(ImportField.PROFILE_AVATAR_URL) : null;
        BatchOp op = new BatchOp.ProfileOp(row.user(), row.text(ImportField.PROFILE_NAME), avatarUrl);
        if (WriteParser.inBatch(new JsonObject(op.toJson())) instanceof Write.Refused refused) {
            throw refused.problem();
        }
        return op;
    }

    ModerationItem hiddenLike() {
        Map<String, Integer> chosen = row.chosen();
        return ModerationItem.hiddenLike(Answers.Line.of(
                new Resource(row.type(), row.id()),
                new Liker(
                        row.user(),
                        requireNonNullElse(row.reaction(), ""),
                        requiredLikedAt(),
                        null,
                        chosen.isEmpty() ? null : chosen)));
    }

    private BatchOp.LikeOp plainLike() {
        return new BatchOp.LikeOp(
                row.type(), row.id(), row.user(), row.reaction(), row.owner(), row.time(ImportField.LIKED_AT), at());
    }

    private Moment requiredLikedAt() {
        Moment likedAt = row.time(ImportField.LIKED_AT);
        if (likedAt == null) {
            throw Problem.invalid("likedAt is empty");
        }
        return likedAt;
    }

    private @Nullable Moment at() {
        if (row.has(ImportField.AT) && !types.apply(row.type()).lateWrites()) {
            throw new CommandException("nothing was written: " + row.row().location() + " has an at, which needs types."
                    + row.type() + ".lateWrites in the service's settings, such as 7d; set that, or add --column at=");
        }
        return row.time(ImportField.AT);
    }
}
