package dev.plaudit.chaos;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.chaos.Verdict.Violation;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import io.vertx.core.json.JsonObject;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** After a run: reads the log, has the history checked, and holds the API and MySQL's tables against the log's end. */
final class Inquest {
    private final List<Client> nodes;
    private final String mysqlUrl;
    private final List<Event> log = new ArrayList<>();

    /** Resource, user, reaction. */
    private final Map<String, Map<String, String>> likes = new HashMap<>();

    private final Verdict verdict;

    private Inquest(List<Client> nodes, String mysqlUrl, List<Operation> history, List<Loss> losses) {
        this.nodes = nodes;
        this.mysqlUrl = mysqlUrl;
        readLog();
        Workload.RESOURCES.forEach(resource -> likes.put(resource, new HashMap<>()));
        log.forEach(event -> likes.get(event.resource()).compute(event.user(), (user, old) -> event.reaction()));
        this.verdict = Checker.check(history, log, losses);
    }

    static Verdict hold(List<Client> nodes, String mysqlUrl, List<Operation> history, List<Loss> losses)
            throws SQLException {
        Inquest inquest = new Inquest(nodes, mysqlUrl, history, losses);
        inquest.checkResources();
        inquest.checkUsers();
        inquest.checkTables();
        inquest.expect(
                "the differences that verify finds", List.of(), nodes.get(0).verify(false));
        return inquest.verdict;
    }

    private void readLog() {
        nodes.forEach(Client::flush);
        String after = "";
        JsonObject page;
        do {
            page = nodes.get(0).get("/v1/events?limit=1000" + after);
            Client.objects(page, "items").stream()
                    .filter(change -> !change.getString("op").equals("owner"))
                    .forEach(change -> log.add(Event.of(change)));
            after = "&after=" + page.getString("next");
        } while (page.getBoolean("more"));
    }

    private void checkResources() {
        likes.forEach((resource, likers) -> {
            Map<String, Long> reactions = likers.values().stream().collect(groupingBy(identity(), counting()));
            JsonObject summary = node(resource).summary(Workload.TYPE, resource);
            expect("the count of " + resource, (long) likers.size(), summary.getLong("count"));
            expect(
                    "the reactions to " + resource,
                    new JsonObject(new HashMap<>(reactions)),
                    summary.getJsonObject("reactions"));
            List<JsonObject> listed =
                    node(resource).walk(Client.path("/v1/resources/%s/%s/likes?limit=100", Workload.TYPE, resource));
            expect(
                    "the likers of " + resource,
                    likers.entrySet().stream()
                            .map(like -> like.getKey() + " " + like.getValue())
                            .sorted()
                            .toList(),
                    listed.stream()
                            .map(like -> like.getString("user") + " " + like.getString("reaction"))
                            .sorted()
                            .toList());
        });
    }

    private void checkUsers() {
        for (String user : Workload.USERS) {
            long given = likes.values().stream()
                    .filter(likers -> likers.containsKey(user))
                    .count();
            long received = Workload.RESOURCES.stream()
                    .filter(resource -> Workload.owner(resource).equals(user))
                    .mapToLong(resource -> likes.get(resource).size())
                    .sum();
            JsonObject totals = node(user).user(user);
            expect(
                    "the totals of " + user,
                    List.of(given, received),
                    List.of(totals.getLong("given"), totals.getLong("received")));
        }
    }

    private void checkTables() throws SQLException {
        Map<String, Map<String, String>> rows = new HashMap<>();
        try (Connection connection = SharedServers.connect(mysqlUrl);
                Statement statement = connection.createStatement()) {
            ResultSet row = statement.executeQuery("SELECT resource_id, user_id, reaction FROM plaudit_likes");
            while (row.next()) {
                rows.computeIfAbsent(row.getString(1), first -> new HashMap<>())
                        .put(row.getString(2), row.getString(3));
            }
            row = statement.executeQuery("SELECT resource_id, like_count FROM plaudit_resources");
            while (row.next()) {
                expect(
                        "like_count of " + row.getString(1),
                        likes.get(row.getString(1)).size(),
                        row.getInt(2));
            }
        }
        likes.forEach(
                (resource, likers) -> expect("the rows of " + resource, likers, rows.getOrDefault(resource, Map.of())));
    }

    private Client node(String subject) {
        return nodes.get(Math.floorMod(subject.hashCode(), nodes.size()));
    }

    private void expect(String subject, Object expected, Object found) {
        if (!expected.equals(found)) {
            verdict.add(Violation.WRONG_STATE, subject + ": " + found + ", not " + expected);
        }
    }
}
