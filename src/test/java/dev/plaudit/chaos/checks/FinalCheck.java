package dev.plaudit.chaos.checks;

import static java.util.Objects.requireNonNull;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.checks.CheckResult.Violation;
import dev.plaudit.chaos.history.History;
import dev.plaudit.chaos.history.LoggedChange;
import dev.plaudit.chaos.history.Population;
import dev.plaudit.chaos.history.ShownState;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** After a run: reads the log, has the history checked, and compares the API and MySQL's tables with the log's end. */
public final class FinalCheck {
    private final List<Client> nodes;
    private final Map<Resource, ReplayedResource> expected = new HashMap<>();
    private final CheckResult result;

    private FinalCheck(List<Client> nodes, History history) {
        this.nodes = nodes;
        List<LoggedChange> log = readLog(nodes);
        Population.RESOURCES.forEach(resource -> expected.put(resource, new ReplayedResource(resource)));
        log.forEach(change -> requireNonNull(expected.get(change.resource())).play(change));
        this.result = HistoryCheck.run(history, log);
    }

    public static CheckResult run(List<Client> nodes, String mysqlUrl, History history) throws SQLException {
        FinalCheck check = new FinalCheck(nodes, history);
        check.expected.forEach(check::checkResource);
        Population.USERS.forEach(check::checkUser);
        check.checkTables(mysqlUrl);
        check.expect(
                "the differences that verify finds", List.of(), nodes.get(0).verify(false));
        return check.result;
    }

    private static List<LoggedChange> readLog(List<Client> nodes) {
        nodes.forEach(Client::flush);
        List<LoggedChange> log = new ArrayList<>();
        String after = "";
        JsonObject page;
        do {
            page = nodes.get(0).get("/v1/events?limit=1000" + after);
            Client.objects(page, "items").stream()
                    .filter(change -> !change.getString("op").equals("owner"))
                    .forEach(change -> log.add(LoggedChange.of(change)));
            after = "&after=" + page.getString("next");
        } while (page.getBoolean("more"));
        return log;
    }

    private void checkResource(Resource resource, ReplayedResource state) {
        Map<String, Long> reactions = state.likes().values().stream()
                .flatMap(chosen -> chosen.keySet().stream())
                .collect(groupingBy(identity(), counting()));
        for (Client node : nodes) {
            JsonObject summary = node.summary(resource.type(), resource.id());
            expect("the count of " + resource, state.count(), summary.getLong("count"));
            expect("the score of " + resource, state.score(), summary.getLong("score"));
            expect(
                    "the reactions to " + resource,
                    new JsonObject(new HashMap<>(reactions)),
                    summary.getJsonObject("reactions"));
        }
        List<JsonObject> listed = anyNode(resource)
                .walk(Client.path("/v1/resources/%s/%s/likes?limit=100", resource.type(), resource.id()));
        expect(
                "the likers of " + resource,
                state.likes(),
                listed.stream().collect(Collectors.toMap(like -> like.getString("user"), ShownState::chosenIn)));
    }

    private void checkUser(String user) {
        long given = expected.values().stream()
                .filter(state -> state.likes().containsKey(user))
                .count();
        long received = expected.entrySet().stream()
                .filter(each -> Population.owner(each.getKey()).equals(user))
                .mapToLong(each -> each.getValue().count())
                .sum();
        JsonObject totals = anyNode(user).user(user);
        expect(
                "the totals of " + user,
                List.of(given, received),
                List.of(totals.getLong("given"), totals.getLong("received")));
    }

    private void checkTables(String mysqlUrl) throws SQLException {
        Map<Resource, Set<String>> likers = new HashMap<>();
        Map<Resource, Long> counts = new HashMap<>();
        try (Connection connection = SharedServers.connect(mysqlUrl);
                Statement statement = connection.createStatement()) {
            ResultSet row = statement.executeQuery("SELECT type, resource_id, user_id FROM plaudit_likes");
            while (row.next()) {
                likers.computeIfAbsent(new Resource(row.getString(1), row.getString(2)), first -> new HashSet<>())
                        .add(row.getString(3));
            }
            row = statement.executeQuery("SELECT type, resource_id, like_count FROM plaudit_resources");
            while (row.next()) {
                counts.put(new Resource(row.getString(1), row.getString(2)), row.getLong(3));
            }
        }
        expected.forEach((resource, state) -> {
            expect("the rows of " + resource, state.likes().keySet(), likers.getOrDefault(resource, Set.of()));
            expect("like_count of " + resource, state.count(), counts.getOrDefault(resource, 0L));
        });
    }

    private Client anyNode(Object subject) {
        return nodes.get(Math.floorMod(subject.hashCode(), nodes.size()));
    }

    private void expect(String subject, Object wanted, Object found) {
        if (!wanted.equals(found)) {
            result.add(Violation.WRONG_STATE, subject + ": " + found + ", not " + wanted);
        }
    }
}
