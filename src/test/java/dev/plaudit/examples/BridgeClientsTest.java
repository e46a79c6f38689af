package dev.plaudit.examples;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BridgeClientsTest {
    private static final String KEY = "key-of-the-bridge-clients";
    private static final String TCP_PORT = Integer.toString(Ports.free());

    @AutoClose
    private static final TestService SERVICE =
            TestService.start("{auth: {apiKeys: [" + KEY + "]}, bridges: {sockjs: true, tcpPort: " + TCP_PORT + "}}");

    @TempDir
    private Path folder;

    @Test
    void theNodeClientLikesAndListensOverSockJs() throws IOException {
        assumeTrue(Files.exists(Path.of("node_modules/@vertx")), "needs npm ci, which .ci/run does");
        assertLikesAndListens("node-user", "node", "examples/node/client.js");
    }

    @Test
    void thePythonClientLikesAndListensOverTcp() throws IOException {
        assertLikesAndListens("python-user", "python3", "examples/python/client.py", "127.0.0.1", TCP_PORT);
    }

    private void assertLikesAndListens(String user, String... command) throws IOException {
        try (Example client = new Example(folder, Map.of("PLAUDIT_URL", SERVICE.url(), "PLAUDIT_KEY", KEY), command)) {
            client.awaitOutput("Liked. The count is 1", "Change: like article/42 by " + user);
            SERVICE.api().unlike("article", "42", user);
            client.awaitOutput("Change: unlike article/42 by " + user);
        }
        try (Example client =
                new Example(folder, Map.of("PLAUDIT_URL", SERVICE.url(), "PLAUDIT_KEY", "wrong"), command)) {
            client.awaitOutput("a bridge needs the header authorization");
        }
    }
}
