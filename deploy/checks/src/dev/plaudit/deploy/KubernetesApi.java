package dev.plaudit.deploy;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.Programs;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A real kube-apiserver and its etcd, on loopback. Nothing schedules or runs a pod. */
final class KubernetesApi implements AutoCloseable {
    private final Path folder;
    private final Daemon etcd;
    private final Daemon server;

    KubernetesApi(Path folder) throws IOException {
        this.folder = folder;
        String store = "http://127.0.0.1:" + Ports.free();
        String peer = "http://127.0.0.1:" + Ports.free();
        int port = Ports.free();
        String token = UUID.randomUUID().toString();
        Programs.run(folder, "openssl", "genrsa", "-out", "accounts.key", 2048);
        Files.writeString(folder.resolve("tokens.csv"), token + ",admin,1,system:masters");
        Files.writeString(
                folder.resolve("kubeconfig"), """
                {apiVersion: v1, kind: Config, current-context: local,
                 clusters: [{name: local, cluster: {server: "https://127.0.0.1:%d", insecure-skip-tls-verify: true}}],
                 users: [{name: admin, user: {token: %s}}],
                 contexts: [{name: local, context: {cluster: local, user: admin, namespace: likes}}]}
                """.formatted(port, token).replaceFirst("^", "---\n"));
        etcd = new Daemon(
                folder.resolve("etcd.log"),
                Map.of(),
                List.of(
                        "etcd",
                        "--data-dir=" + folder.resolve("etcd"),
                        "--listen-client-urls=" + store,
                        "--advertise-client-urls=" + store,
                        "--listen-peer-urls=" + peer,
                        "--initial-advertise-peer-urls=" + peer,
                        "--initial-cluster=default=" + peer));
        server = new Daemon(
                folder.resolve("apiserver.log"),
                Map.of(),
                List.of(
                        "kube-apiserver",
                        "--etcd-servers=" + store,
                        "--bind-address=127.0.0.1",
                        "--advertise-address=127.0.0.1",
                        "--secure-port=" + port,
                        "--endpoint-reconciler-type=none",
                        "--cert-dir=" + folder.resolve("certificates"),
                        "--token-auth-file=" + folder.resolve("tokens.csv"),
                        "--service-cluster-ip-range=10.96.0.0/24",
                        "--service-account-issuer=local",
                        "--service-account-key-file=" + folder.resolve("accounts.key"),
                        "--service-account-signing-key-file=" + folder.resolve("accounts.key"),
                        "--disable-admission-plugins=ServiceAccount"));
        server.awaitThat(
                "the API is ready",
                () -> Programs.attempt(folder, login(), "kubectl", "get", "--raw=/readyz")
                                .status()
                        == 0);
    }

    /** Runs kubectl or helm, in the namespace {@code likes}. */
    String run(Object... command) {
        return Programs.run(folder, login(), command);
    }

    void apply(Object manifest) throws IOException {
        run(
                "kubectl",
                "apply",
                "--validate=strict",
                "-f",
                Files.writeString(folder.resolve("manifest"), manifest.toString()));
    }

    JsonObject get(String object) {
        return new JsonObject(run("kubectl", "get", object, "-o", "json"));
    }

    @Override
    public void close() {
        server.close();
        etcd.close();
    }

    private Map<String, String> login() {
        return Map.of("KUBECONFIG", folder.resolve("kubeconfig").toString(), "HOME", folder.toString());
    }
}
