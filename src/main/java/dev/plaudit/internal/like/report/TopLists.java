package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.mysql.ProfileRows;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.TallyRows;
import dev.plaudit.internal.mysql.ranking.TopList;
import dev.plaudit.internal.mysql.ranking.TopListRows;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.TopWindow;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers top lists from their stored leaders. Unless a fresh one is asked for, it reads each at most once a second. */
public final class TopLists {
    private static final Duration CACHE_TIME = Duration.ofSeconds(1);
    private static final Duration SCAN_WAIT = Duration.ofSeconds(3);

    private record ListRequest(String type, TopWindow window, String measure, boolean ofOwners) {}

    /**
     * @param keepsUp whether the fold is as recent as a top list promises
     * @param isScored whether it has counted everything, and scores as this node would
     */
    private record Stored(TopList list, boolean keepsUp, boolean isScored) {}

    /**
     * @param attributes the leaders', as of the list
     * @param attributesNow reads them again, once for all who ask meanwhile
     */
    private record Leaders(
            Stored stored,
            Map<String, Profile> profiles,
            Map<Resource, Attributes> attributes,
            Supplier<Future<Map<Resource, Attributes>>> attributesNow) {}

    /** @param isRecent whether it is as recent as the caller asked */
    private record ListAnswer(Leaders leaders, boolean isRecent) {
        TopList list() {
            return leaders.stored.list;
        }

        @Nullable
        Moment since() {
            return list().key().isAllTime() ? null : list().key().since();
        }

        /** @param depth how many of the leaders the answer rests on */
        boolean isFresh(int depth) {
            return isRecent && leaders.stored.isScored && list().isExact(depth);
        }
    }

    private final Context context;
    private final FoldedTables tables;
    private final AsyncCache<ListRequest, Leaders> recent = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(CACHE_TIME)
            .executor(Runnable::run)
            .buildAsync();

    public TopLists(Context context, FoldedTables tables) {
        this.context = context;
        this.tables = tables;
    }

    /** An end user's list is held against the scopes as they are now, so that none fails open for a second. */
    public Future<Answers.Ranking> ofResources(TopQuery query, Requester requester) {
        return read(query, false)
                .compose(found -> (requester.isBackend() || query.fresh()
                                ? succeededFuture(found.leaders.attributes)
                                : found.leaders.attributesNow.get())
                        .map(attributes -> {
                            List<TopList.Leader> all = found.list().first(TopList.CAPACITY);
                            List<TopList.Leader> shown = all.stream()
                                    .filter(leader -> ReachableScan.isListed(
                                            attributes.getOrDefault(
                                                    new Resource(query.type(), leader.id()), Attributes.NONE),
                                            requester))
                                    .limit(query.limit())
                                    .toList();
                            int depth = shown.size() == query.limit()
                                    ? all.indexOf(shown.get(shown.size() - 1)) + 1
                                    : Math.max(query.limit(), all.size());
                            return new Answers.Ranking(
                                    shown.stream()
                                            .map(leader -> new Answers.Ranked(
                                                    query.type(), leader.id(), leader.likes(), leader.score()))
                                            .toList(),
                                    found.since(),
                                    found.isFresh(depth));
                        }));
    }

    public Future<Answers.OwnerRanking> ofOwners(TopQuery query) {
        return read(query, true)
                .map(found -> new Answers.OwnerRanking(
                        found.list().first(query.limit()).stream()
                                .map(leader -> new Answers.RankedOwner(
                                        leader.id(),
                                        leader.likes(),
                                        leader.score(),
                                        found.leaders.profiles.get(leader.id())))
                                .toList(),
                        found.since(),
                        found.isFresh(query.limit())));
    }

    private Future<ListAnswer> read(TopQuery query, boolean ofOwners) {
        ListRequest request = new ListRequest(query.type(), query.window(), measure(query), ofOwners);
        if (query.fresh()) {
            Deadline deadline = Deadline.after(FoldedTables.LONG_WAIT);
            return tables.fresh(true, deadline)
                    .compose(fresh -> await(
                                    request, stored -> stored.isScored && stored.list.isExact(query.limit()), deadline)
                            .map(leaders -> new ListAnswer(leaders, fresh)));
        }
        return tables.database()
                .usable()
                .compose(yes -> Future.fromCompletionStage(
                        recent.get(
                                request,
                                (missing, executor) -> await(
                                                request, stored -> stored.list.isUsable(), Deadline.after(SCAN_WAIT))
                                        .toCompletionStage()
                                        .toCompletableFuture()),
                        context))
                .map(leaders -> new ListAnswer(leaders, leaders.stored.keepsUp));
    }

    private String measure(TopQuery query) {
        if (query.reaction() == null) {
            RankBy by =
                    requireNonNullElse(query.by(), tables.scoring(query.type()).defaultOrder());
            return by == RankBy.SCORE ? TopList.ListKey.SCORE : TopList.ListKey.LIKES;
        }
        TypeRules rules = tables.types().of(query.type());
        if (!rules.lists(query.reaction())) {
            throw Problem.invalid("reaction must be one of "
                    + String.join(", ", rules.settings().reactions()));
        }
        return TopList.ListKey.measureOf(query.reaction());
    }

    /** A list that is still being built at the deadline is taken as far as it has come. */
    private Future<Leaders> await(ListRequest request, Predicate<Stored> isReady, Deadline deadline) {
        return tables.fold()
                .await(() -> tables.database().snapshot(session -> readStored(session, request)), isReady, deadline)
                .compose(stored -> request.ofOwners ? withProfiles(stored) : withAttributes(request.type, stored));
    }

    private Future<Stored> readStored(SqlSession session, ListRequest request) {
        return MySqlClock.now(session)
                .compose(now -> FoldBarrier.keepsUp(session, now)
                        .compose(keepsUp -> FoldedType.find(session, request.type, tables.types())
                                .compose(found -> {
                                    Moment since = request.window.start(now);
                                    if (found.isEmpty()) {
                                        return succeededFuture(new Stored(
                                                TopList.empty(
                                                        new TopList.ListKey(since, request.measure, request.ofOwners)),
                                                keepsUp,
                                                true));
                                    }
                                    FoldedType type = found.get();
                                    if (request.ofOwners && !type.asked().contains(OnDemand.OWNER_LISTS)) {
                                        tables.fold().ask(type.name(), OnDemand.OWNER_LISTS);
                                    }
                                    boolean isScored = type.scoring().weighsAs(tables.scoring(type.name()))
                                            && type.has(
                                                    request.ofOwners
                                                            ? FoldedType.Stale.SCORES
                                                            : FoldedType.Stale.COUNTS);
                                    TopList.ListKey key = new TopList.ListKey(
                                            since,
                                            type.plain() ? TopList.ListKey.LIKES : request.measure,
                                            request.ofOwners);
                                    return TopListRows.find(session, request.type, key)
                                            .map(list -> new Stored(
                                                    list.orElseGet(() -> TopList.unscanned(key)), keepsUp, isScored));
                                })));
    }

    private Future<Leaders> withAttributes(String type, Stored stored) {
        List<Resource> resources =
                stored.list.ids().stream().map(id -> new Resource(type, id)).toList();
        Supplier<Future<Map<Resource, Attributes>>> read = Batcher.shared(
                context, waiters -> tables.database().read(session -> TallyRows.listAttributes(session, resources)));
        return read.get().map(attributes -> new Leaders(stored, Map.of(), attributes, read));
    }

    private Future<Leaders> withProfiles(Stored stored) {
        List<String> owners = stored.list.first(Paging.MAX_LIMIT).stream()
                .map(TopList.Leader::id)
                .toList();
        return tables.database()
                .read(session -> ProfileRows.find(session, owners))
                .map(rows -> {
                    Map<String, Profile> profiles = new HashMap<>();
                    rows.forEach(row -> profiles.put(row.user(), Profile.decode(row.json())));
                    return new Leaders(stored, profiles, Map.of(), () -> succeededFuture(Map.of()));
                });
    }
}
