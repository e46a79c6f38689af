package dev.plaudit.internal.http.live;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SocketDeadlineTest {
    /** A socket's ops run one at a time. With a deadline that began at its turn, each would wait out one of its own. */
    @Test
    void theTimeThatAnOpWaitsBehindOthersCountsAgainstItsDeadline() throws SQLException {
        try (TestService service = TestService.start("");
                LiveClient socket = new LiveClient(service);
                Connection mysql = service.connect();
                Statement statement = mysql.createStatement()) {
            socket.ok(op("like", "post", "1", "first", "durable", true));
            statement.execute("LOCK TABLES plaudit_likes READ");
            Deadline twoDeadlines = Deadline.after(Request.DEFAULT_TIMEOUT.multipliedBy(2));

            IntStream.range(0, 4).forEach(n -> socket.send(op("like", "post", "1", "user-" + n, "durable", true)));

            assertThat(Stream.generate(socket::nextReply).limit(4))
                    .allMatch(reply -> reply.getJsonObject("error").getInteger("status") == 503);
            assertThat(twoDeadlines.hasPassed()).isFalse();
        }
    }
}
