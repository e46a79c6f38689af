package dev.plaudit.deploy;

import static dev.plaudit.testing.Client.objects;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Programs;
import dev.plaudit.testing.SharedServers;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartCheck {
    private static final Path CHART = Path.of("deploy/chart").toAbsolutePath();
    private static final String REQUIRED = "--set=image.repository=plaudit,existingSecret=stores";
    private static final String API_KEY = "api-key-of-the-chart";
    private static final String METRICS_KEY = "metrics-key-of-the-chart";
    private static final String EVERYTHING = """
            clustering: {enabled: true, peers: [{podSelector: {matchLabels: {app: notifier}}}]}
            monitoring: {serviceMonitor: {enabled: true}, rules: {enabled: true}, dashboard: {enabled: true}, labels: {release: ours}}
            settings:
              cache:
              bridges: {tcpPort: 7000}
              flush: {maxBacklog: 2000000}
              types: {article: {reactions: [like, "+1", 🎉], weights: {"+1": 2}}}
            env: [{name: PLAUDIT_LOGGING_ACCESS, value: "true"}]
            secretFiles: [stores]
            podLabels: {team: social}
            """;

    @TempDir
    private Path folder;

    @Test
    void itLints() throws IOException {
        Programs.run(folder, "helm", "lint", "--strict", CHART, REQUIRED);

        assertThat(Programs.run(folder, "helm", "lint", "--strict", CHART, REQUIRED, "-f", everything()))
                .contains("0 chart(s) failed");
    }

    @ParameterizedTest
    @CsvSource({
        "existingSecret=, existingSecret must name",
        "settings.mysql.url=mysql://a:b@c/d, settings.mysql.url is a secret",
        "settings.redis.url=redis://:b@c, has a password",
        "settings.auth.keys.forum.secret=x, forum.secret is a secret",
        "settings.webhooks.notify.previousSecret=x, notify.previousSecret is a secret",
        "settings.webhooks.notify.url=https://a/b?c, notify.url has a password or a query",
        "settings.types.post.reactions={1}, post.reactions needs quotes",
        "image.tag=20260115, image.tag needs quotes"
    })
    void itRefusesSecretsInTheConfigMapAndValuesThatHelmWouldChange(String value, String message) {
        Programs.Ended rendering =
                Programs.attempt(folder, Map.of(), "helm", "template", CHART, REQUIRED, "--set=" + value);

        assertThat(rendering.output()).contains("Error", message);
    }

    @Test
    void kubernetesTakesItAndItsPodsFormAClusterAndStopInOrder() throws IOException {
        try (KubernetesApi api = new KubernetesApi(folder)) {
            prepareNamespace(api);
            api.run("helm", "install", "likes", CHART, REQUIRED);
            api.run("helm", "upgrade", "likes", CHART, REQUIRED, "-f", everything());
            // Unlike Helm, this refuses a field that the API does not know.
            api.apply(api.run("helm", "get", "manifest", "likes"));
            JsonObject pod = api.get("deployment/likes-plaudit")
                    .getJsonObject("spec")
                    .getJsonObject("template")
                    .getJsonObject("spec");
            api.apply(JsonObject.of(
                    "apiVersion", "v1", "kind", "Pod", "metadata", JsonObject.of("name", "admitted"), "spec", pod));

            assertThat(api.get("service/likes-plaudit-cluster")
                            .getJsonObject("spec")
                            .getString("clusterIP"))
                    .isEqualTo("None");
            assertThat(api.run("kubectl", "get", "pdb,networkpolicy,servicemonitor,prometheusrule", "-o", "name")
                            .lines())
                    .hasSize(4);
            assertThat(objects(api.get("service/likes-plaudit").getJsonObject("spec"), "ports"))
                    .extracting(port -> port.getInteger("port"))
                    .containsExactly(8080, 7000);
            runTwoPods(api, pod);
        }
    }

    private void runTwoPods(KubernetesApi api, JsonObject pod) throws IOException {
        JsonObject container = objects(pod, "containers").get(0);
        Path hosts = Files.writeString(folder.resolve("hosts"), """
                127.0.0.1 localhost
                127.0.0.2 likes-plaudit-cluster.likes.svc
                127.0.0.3 likes-plaudit-cluster.likes.svc
                127.0.0.4 likes-plaudit-cluster.likes.svc
                """);
        // The name's first address is that of a pod which has gone.
        try (Daemon first = SimulatedPod.start(api, pod, "127.0.0.3", hosts, folder);
                Daemon second = SimulatedPod.start(api, pod, "127.0.0.4", hosts, folder)) {
            for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
                String path =
                        container.getJsonObject(probe).getJsonObject("httpGet").getString("path");
                first.awaitThat(probe, () -> curl("GET", "127.0.0.3", path, "").status() == 0);
                second.awaitThat(probe, () -> curl("GET", "127.0.0.4", path, "").status() == 0);
            }
            first.awaitThat(
                    "the pods meet",
                    () -> first.output().contains("which now has 2")
                            || second.output().contains("which now has 2"));

            assertThat(curl("PUT", "127.0.0.3", "/v1/resources/article/1/likes/ann/%2B1", API_KEY)
                            .output())
                    .contains("\"score\":2");
            assertThat(curl("GET", "127.0.0.3", "/metrics", METRICS_KEY).output())
                    .contains("plaudit_backlog_limit_changes 2000000");
            first.stopJava();

            assertThat(curl("GET", "127.0.0.4", "/v1/users/ann", API_KEY).output())
                    .contains("\"given\":1");
            assertThat(first.output().lines().map(line -> new JsonObject(line).getString("message")))
                    .contains("Stopped");
        }
    }

    /** Pods must meet the restricted standard. The operator's two kinds are declared with no schema. */
    private static void prepareNamespace(KubernetesApi api) throws IOException {
        api.run("kubectl", "create", "namespace", "likes");
        api.run("kubectl", "label", "namespace", "likes", "pod-security.kubernetes.io/enforce=restricted");
        api.run(
                "kubectl",
                "create",
                "secret",
                "generic",
                "stores",
                "--from-literal=PLAUDIT_REDIS_URL=" + SharedServers.redisUrl(),
                "--from-literal=PLAUDIT_MYSQL_URL=" + SharedServers.newDatabase(),
                "--from-literal=PLAUDIT_AUTH_API_KEYS=" + API_KEY,
                "--from-literal=METRICS_KEY=" + METRICS_KEY);
        for (String kind : List.of("ServiceMonitor", "PrometheusRule")) {
            api.apply("""
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata: {name: %1$ss.monitoring.coreos.com}
                    spec:
                      group: monitoring.coreos.com
                      scope: Namespaced
                      names: {kind: %2$s, plural: %1$ss}
                      versions:
                        - {name: v1, served: true, storage: true,
                           schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                    """.formatted(kind.toLowerCase(Locale.ROOT), kind));
        }
        api.run("kubectl", "wait", "--for=condition=Established", "crd", "--all");
    }

    private Programs.Ended curl(String method, String address, String path, String key) {
        return Programs.attempt(
                folder,
                Map.of(),
                "curl",
                "-fsS",
                "--noproxy",
                "*",
                "-X",
                method,
                "-H",
                "Authorization: Bearer " + key,
                "http://" + address + ":8080" + path);
    }

    private Path everything() throws IOException {
        return Files.writeString(folder.resolve("values.yaml"), EVERYTHING);
    }
}
