package dev.plaudit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.internal.VertxInternal;
import io.vertx.core.internal.deployment.Deployment;
import io.vertx.core.internal.deployment.DeploymentContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventLoopsTest {
    private static final Set<String> REQUESTS = Set.of("HttpVerticle", "LikeVerticle");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void requestsStayOnOneThreadAndTheFlushHasItsOwn(boolean clustered) {
        Map<String, String> environment =
                new HashMap<>(TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase()));
        environment.put("PLAUDIT_EVENT_LOOPS", "3");
        if (clustered) {
            int port = Ports.free();
            environment.put("PLAUDIT_CLUSTER_PORT", "" + port);
            environment.put("PLAUDIT_CLUSTER_MEMBERS", "127.0.0.1:" + port);
        }
        try (Node node = Node.start(Settings.load(null, environment))) {
            assertThat(verticlesByThread((VertxInternal) node.vertx()))
                    .containsExactlyInAnyOrder(REQUESTS, REQUESTS, REQUESTS, Set.of("PersistenceVerticle"));
        }
    }

    private static Collection<Set<String>> verticlesByThread(VertxInternal vertx) {
        return vertx.deploymentManager().deployments().stream()
                .map(DeploymentContext::deployment)
                .filter(deployment -> nameOf(deployment).endsWith("Verticle"))
                .collect(groupingBy(
                        deployment -> ((ContextInternal)
                                        deployment.contexts().iterator().next())
                                .nettyEventLoop(),
                        mapping(EventLoopsTest::nameOf, toSet())))
                .values();
    }

    private static String nameOf(Deployment deployment) {
        return deployment.instances().iterator().next().toString();
    }
}
