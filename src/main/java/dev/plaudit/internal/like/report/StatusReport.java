package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.LossRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.request.Query.StatusQuery;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code /v1/status}. It answers with what it can, since it is asked most when something is wrong. */
public record StatusReport(Journal journal, Database database, Settings settings, NodeState node) {
    private static final int MAX_TYPES = 100;
    private static final Duration MYSQL_TIMEOUT = Duration.ofSeconds(1);

    private record FromMySql(
            List<String> types, @Nullable Moment lastLoss, Answers.@Nullable Loss lost, WebhookReport webhooks) {
        static final FromMySql UNKNOWN = new FromMySql(List.of(), null, null, WebhookReport.UNKNOWN);
    }

    public Future<Answers.Status> read(StatusQuery query) {
        List<String> only = query.types();
        Future<FromMySql> fromMySql = Futures.within(
                MYSQL_TIMEOUT,
                database.read(this::stored).otherwise(FromMySql.UNKNOWN),
                succeededFuture(FromMySql.UNKNOWN));
        return journal.survey(settings.allPartitions())
                .compose(survey -> fromMySql.map(stored -> new Answers.Status(
                        node.stores().redisState(),
                        node.stores().mysqlState(),
                        survey.backlog(),
                        survey.lagMillis(),
                        survey.written(),
                        Stream.concat(settings.types().declared().keySet().stream(), stored.types.stream())
                                .filter(type -> only == null || only.contains(type))
                                .distinct()
                                .sorted()
                                .toList(),
                        only == null ? problems(stored) : withoutDetails(problems(stored)),
                        node.degraded().current(),
                        stored.lastLoss,
                        stored.lost,
                        only == null ? stored.webhooks.webhooks() : List.of())));
    }

    private Future<FromMySql> stored(SqlSession session) {
        return ResourceRows.types(session, MAX_TYPES)
                .compose(types -> LossRows.foundAt(session)
                        .compose(foundAt -> LossRows.extent(session)
                                .compose(lost -> WebhookReport.read(session, settings.webhooks())
                                        .map(webhooks -> new FromMySql(
                                                types, foundAt.orElse(null), lost.orElse(null), webhooks)))));
    }

    private List<Answers.StatusProblem> problems(FromMySql stored) {
        return Stream.concat(node.stores().problems().stream(), stored.webhooks.problems().stream())
                .toList();
    }

    /** A server's message may name a resource of any type. */
    private static List<Answers.StatusProblem> withoutDetails(List<Answers.StatusProblem> problems) {
        return problems.stream()
                .map(each ->
                        new Answers.StatusProblem(each.component(), each.kind(), each.since(), "see the service's log"))
                .toList();
    }
}
