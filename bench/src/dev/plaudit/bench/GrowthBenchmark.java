package dev.plaudit.bench;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Times single requests on two installations, one ten times the size of the other. The two take turns at each sample. */
final class GrowthBenchmark {
    private static final int SMALL_LIKES = Integer.getInteger("stored", 1_000_000);
    private static final int GROWTH = 10;

    /** A cold request uses up a resource, and the smaller installation has 9 for each 1,000 likes. */
    private static final int SAMPLES = Math.min(200, SMALL_LIKES / 2_500);

    private static final Moment YEAR_AGO = Moment.now().minus(Duration.ofDays(365));
    private static final int WARM_UPS = 8;
    private static final int TOP_SAMPLES = Integer.getInteger("rounds", 3);

    /** Longer than a node keeps a top list. */
    private static final long TOP_PAUSE_MILLIS = 3_200;

    private final SampleHistory small;
    private final SampleHistory large;

    GrowthBenchmark(BenchServer small, BenchServer large) {
        this.small = new SampleHistory(small, SMALL_LIKES, 1);
        this.large = new SampleHistory(large, SMALL_LIKES, GROWTH);
    }

    /** The lines of a table. */
    List<String> run() {
        small.store();
        large.store();
        for (int round = 0; round < WARM_UPS; round++) {
            measure(1, 0);
        }
        List<String> table = new ArrayList<>();
        table.add("| Median ms | %,d likes | %,d likes | Ratio |".formatted(SMALL_LIKES, GROWTH * SMALL_LIKES));
        table.add("|---|--:|--:|--:|");
        table.addAll(measure(TOP_SAMPLES, TOP_PAUSE_MILLIS));
        return table;
    }

    private List<String> measure(int topSamples, long topPauseMillis) {
        return List.of(
                row("A cold like", SAMPLES, 0, site -> site.api().like("post", site.untouchedResource(), "newcomer")),
                row("A cold first page", SAMPLES, 0, site -> site.api().get(likers(site.untouchedResource()))),
                row(
                        "A deep cursor page",
                        SAMPLES,
                        0,
                        site -> site.api()
                                .get(likers(SampleHistory.LARGE_RESOURCE) + "?cursor=" + site.randomCursor())),
                row("An author's total", SAMPLES, 0, site -> site.api().user(site.randomAuthor())),
                read(
                        "A parent's children by score",
                        "/v1/ranking/comment?by=score&parent=" + SampleHistory.LARGE_PARENT),
                read("A type by hot", "/v1/ranking/comment?by=hot"),
                read("A type by best", "/v1/ranking/comment?by=best"),
                read("A type by controversial", "/v1/ranking/comment?by=controversial"),
                read("A type by rating", "/v1/ranking/comment?by=rating"),
                read(
                        "A type's top this week",
                        "/v1/ranking/comment?createdAfter=" + Moment.now().minus(Duration.ofDays(7))),
                read("An owner's best", "/v1/ranking/comment?owner=" + SampleHistory.LARGE_OWNER),
                read(
                        "An owner's received list",
                        "/v1/users/" + SampleHistory.LARGE_OWNER + "/received?since=" + YEAR_AGO),
                read("An owner's series", "/v1/users/" + SampleHistory.LARGE_OWNER + "/series?from=" + YEAR_AGO),
                read(
                        "A large resource's series",
                        "/v1/resources/post/" + SampleHistory.LARGE_RESOURCE + "/series?from=" + YEAR_AGO),
                read("Its likers with one reaction", likers(SampleHistory.LARGE_RESOURCE) + "?reaction=like"),
                row("The log of one user", topSamples, 0, site -> searchLog(site, "user=u" + site.randomInLog(1))),
                row(
                        "The log of one resource",
                        topSamples,
                        0,
                        site -> searchLog(site, "type=post&id=" + site.randomInLog(100))),
                row(
                        "The log of one owner",
                        topSamples,
                        0,
                        site -> searchLog(site, "owner=author" + site.randomInLog(10_000))),
                row(
                        "The top list of 7 days",
                        topSamples,
                        topPauseMillis,
                        site -> site.api().get("/v1/top/comment?window=7d")),
                row(
                        "The week's best authors",
                        topSamples,
                        topPauseMillis,
                        site -> site.api().get("/v1/top/comment/owners?window=7d")),
                row(
                        "The top list of all time",
                        topSamples,
                        topPauseMillis,
                        site -> site.api().get("/v1/top/comment?window=all")));
    }

    private String read(String name, String path) {
        return row(name, SAMPLES / 4, 0, site -> site.api().get(path));
    }

    /** The newest hundred changes, or all that there are. */
    private static void searchLog(SampleHistory site, String filter) {
        JsonObject page = site.api().get("/v1/events?order=newest&" + filter);
        if (page.getJsonArray("items").size() < 100 && page.getBoolean("more")) {
            throw new IllegalStateException("a search of the log ran out of time");
        }
    }

    private String row(String name, int samples, long pauseMillis, Consumer<SampleHistory> request) {
        List<SampleHistory> sites = List.of(small, large);
        List<List<Long>> nanos = List.of(new ArrayList<>(), new ArrayList<>());
        sites.forEach(site -> site.api().flush());
        for (int sample = 0; sample < samples; sample++) {
            LockSupport.parkNanos(pauseMillis * 1_000_000);
            // Each goes first in half of the samples.
            for (int site : List.of(sample % 2, 1 - sample % 2)) {
                long started = System.nanoTime();
                request.accept(sites.get(site));
                nanos.get(site).add(System.nanoTime() - started);
            }
        }
        double smallMillis = WorkloadComparison.median(nanos.get(0), each -> each / 1e6);
        double largeMillis = WorkloadComparison.median(nanos.get(1), each -> each / 1e6);
        return "| %s | %.2f | %.2f | %.1f |".formatted(name, smallMillis, largeMillis, largeMillis / smallMillis);
    }

    private static String likers(String resource) {
        return Client.path("/v1/resources/post/%s/likes", resource);
    }
}
