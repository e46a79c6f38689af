package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.blocks.BlockNameRows;
import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.model.Answers;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Blocks users, and hides and restores their likes. A user's state changes in MySQL first and is then announced to every
 * partition, after which no node decides a like by the old one.
 */
public final class Blocking {
    private final AdminWork work;
    private final Database database;
    private final Journal journal;
    private final List<Integer> partitions;

    public Blocking(AdminWork work, Database database, Journal journal, List<Integer> partitions) {
        this.work = work;
        this.database = database;
        this.journal = journal;
        this.partitions = partitions;
    }

    /** A block without {@code hide} leaves hidden what is hidden. */
    public Future<Answers.Hidden> block(String user, boolean hide) {
        return database.usable()
                .compose(yes -> database.write(session -> BlockNameRows.name(session, user)))
                .compose(named -> blockHashes(Map.of(BlockRows.hashOf(user), hide)))
                .compose(blocked -> hide ? hide(user) : succeededFuture(AdminWork.StepProgress.FINISHED))
                .map(progress -> new Answers.Hidden(progress.counted(), progress.finished()));
    }

    public Future<Answers.Restored> unblock(String user) {
        List<String> hash = List.of(BlockRows.hashOf(user));
        return change(hash, (each, old) -> old == BlockState.NONE ? old : BlockState.RESTORING)
                .compose(lifted -> restore(user))
                .compose(progress -> (progress.finished()
                                ? change(hash, (each, old) -> old == BlockState.RESTORING ? BlockState.NONE : old)
                                : succeededFuture())
                        .map(new Answers.Restored(progress.counted(), progress.finished())));
    }

    /** Takes in an export's hidden likes, and then its blocks. */
    public Future<?> importModeration(List<AdminWrite.ImportHidden> hidden, List<Answers.BlockLine> blocks) {
        Map<String, Boolean> hideByHash = blocks.stream()
                .collect(Collectors.toMap(Answers.BlockLine::userHash, Answers.BlockLine::hide, Boolean::logicalOr));
        return allowHiddenLikes(hidden.stream()
                        .map(AdminWrite.ImportHidden::user)
                        .distinct()
                        .toList())
                .compose(allowed -> work.apply(hidden))
                .compose(saved -> blockHashes(hideByHash))
                .map(Map.of("done", true));
    }

    /** Only a user who has a row among the blocks may have hidden likes, since only their unlikes look for one. */
    Future<?> allowHiddenLikes(List<String> users) {
        return change(
                users.stream().map(BlockRows::hashOf).toList(),
                (hash, old) -> old == BlockState.NONE ? BlockState.HAS_HIDDEN_LIKES : old);
    }

    private Future<?> blockHashes(Map<String, Boolean> hideByHash) {
        return change(
                List.copyOf(hideByHash.keySet()),
                (hash, old) -> old == BlockState.BLOCKED_AND_HIDDEN || hideByHash.getOrDefault(hash, false)
                        ? BlockState.BLOCKED_AND_HIDDEN
                        : BlockState.BLOCKED);
    }

    /** It announces even if nothing changed, since an earlier call may have died before it did. */
    private Future<?> change(List<String> hashes, BiFunction<String, BlockState, BlockState> change) {
        return hashes.isEmpty()
                ? succeededFuture()
                : database.usable()
                        .compose(yes -> database.write(session -> Futures.sequentially(
                                hashes, hash -> BlockRows.update(session, hash, old -> change.apply(hash, old)))))
                        .compose(stored -> Futures.each(partitions, journal::announceBlocks));
    }

    /** A merge may move a like meanwhile, so only a step that finds none is the last. */
    private Future<AdminWork.StepProgress> hide(String user) {
        return work.run(
                AdminWork.Subject.user(user),
                session -> whileIn(
                        BlockState.BLOCKED_AND_HIDDEN,
                        session,
                        user,
                        () -> LikeRows.resourcesOf(session, user, AdminWork.ROWS_PER_STEP)),
                liked -> work.apply(
                                liked.stream()
                                        .map(resource -> new AdminWrite.HideLike(resource, user))
                                        .toList(),
                                Outcome.UNLIKED)
                        .map(progress -> progress.finishedIf(liked.isEmpty())));
    }

    private Future<AdminWork.StepProgress> restore(String user) {
        return work.run(
                AdminWork.Subject.user(user),
                session -> whileIn(
                        BlockState.RESTORING,
                        session,
                        user,
                        () -> Holdings.hiddenOfUser(session, user).map(Holdings::each)),
                hidden -> work.apply(
                                hidden.stream().map(AdminWrite.RestoreLike::new).toList(), Outcome.LIKED)
                        .map(progress -> progress.finishedIf(hidden.isEmpty())));
    }

    /** Nothing is left to do for a call that a later one has overruled. */
    private static <T> Future<List<T>> whileIn(
            BlockState state, SqlSession session, String user, Supplier<Future<List<T>>> query) {
        return BlockRows.of(session, BlockRows.hashOf(user))
                .compose(found -> found == state ? query.get() : succeededFuture(List.of()));
    }
}
