package dev.plaudit.internal.runtime.status;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MetricsTest {
    @AutoClose
    private final TestService service = TestService.start("types: {post: {mirror: {table: post, countColumn: likes}}}");

    @Test
    void theCopyCountsWhatItAnswersAndWhatRedisDoes() {
        service.api().like("post", "1", "ann");

        awaiting("the copy answers")
                .until(() -> service.api().count("post", "1") == 1 && service.metric("plaudit_copy_hits_total") > 0);

        assertThat(service.metric("plaudit_copy_misses_total")).isPositive();
        assertThat(service.metric("plaudit_copy_bytes")).isBetween(1.0, service.metric("plaudit_copy_limit_bytes"));
    }

    @Test
    void aMirrorsLagGrowsUntilItsTableCanBeWritten() {
        awaiting("the lag grows").until(() -> service.metric("plaudit_mirror_lag_seconds") > 2);

        service.sql("CREATE TABLE post (id INT PRIMARY KEY, likes INT)");

        awaiting("the lag falls").until(() -> service.metric("plaudit_mirror_lag_seconds") < 1);
    }

    @Test
    void aPoolShowsAConnectionThatWaitsForALock() {
        String inUse = "plaudit_mysql_pool_in_use{pool=\"lists\"}";
        CompletableFuture<?> list;
        try (MySqlLock held = service.lock("LOCK TABLES plaudit_likes WRITE")) {
            list = CompletableFuture.runAsync(() -> service.api().call("GET", "/v1/users/ann/likes"));

            awaiting("the connection is in use").until(() -> service.metric(inUse) == 1);
        }
        list.join();
        awaiting("it is given back").until(() -> service.metric(inUse) == 0);
    }

    @Test
    void theManualNamesEveryMetricOfPlaudit() throws IOException {
        service.api().like("post", "1", "ann");
        String manual = Files.readString(Path.of("docs/monitoring.md"));
        String scrape = service.api().call("GET", "/metrics").text();

        assertThat(scrape)
                .contains("jvm_threads_live_threads", "jvm_gc_overhead", "plaudit_event_loop_delay_seconds_bucket");
        assertThat(Pattern.compile("(?<=# TYPE )plaudit_\\w+(?<!_max)(?= )")
                        .matcher(scrape)
                        .results()
                        .map(MatchResult::group))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(manual).contains("`" + name + "`"));
    }
}
