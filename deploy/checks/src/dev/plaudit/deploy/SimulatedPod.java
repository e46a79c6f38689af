package dev.plaudit.deploy;

import static dev.plaudit.testing.Client.objects;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.testing.Programs;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts the jar as a kubelet would start the image: with the pod's arguments, variables, volumes and user, on a read-only
 * root. Bubblewrap stands in for the container, and a loopback address for the pod's own.
 */
final class SimulatedPod {
    private SimulatedPod() {}

    /** @param hosts stands in for the cluster's DNS */
    static Daemon start(KubernetesApi api, JsonObject pod, String address, Path hosts, Path folder) throws IOException {
        JsonObject container = objects(pod, "containers").get(0);
        List<String> command = new ArrayList<>(List.of(
                "bwrap",
                "--unshare-user",
                "--uid",
                pod.getJsonObject("securityContext").getValue("runAsUser").toString(),
                "--proc",
                "/proc",
                "--dev",
                "/dev",
                "--chdir",
                "/"));
        for (String system : List.of("/usr", "/etc", "/lib", "/lib64", System.getProperty("java.home"))) {
            command.addAll(List.of("--ro-bind-try", system, system));
        }
        command.addAll(List.of(
                "--ro-bind", "target/plaudit.jar", "/opt/plaudit.jar", "--ro-bind", hosts.toString(), "/hosts"));
        for (JsonObject mount : objects(container, "volumeMounts")) {
            Path volume = volume(api, pod, mount.getString("name"), folder);
            command.addAll(List.of(
                    mount.getBoolean("readOnly", false) ? "--ro-bind" : "--bind",
                    volume.toString(),
                    mount.getString("mountPath")));
        }
        command.addAll(List.of("--remount-ro", "/", Programs.ofJdk("java").toString(), "-Djdk.net.hosts.file=/hosts"));
        entryPoint().stream().skip(1).forEach(word -> command.add(word.toString()));
        container.getJsonArray("args").forEach(word -> command.add(word.toString()));
        return new Daemon(folder.resolve(address + ".log"), environment(api, container, address), command);
    }

    private static JsonArray entryPoint() throws IOException {
        return new JsonArray(Files.readString(Path.of("Dockerfile")).replaceFirst("(?s).*ENTRYPOINT (.*?)\n.*", "$1"));
    }

    private static Map<String, String> environment(KubernetesApi api, JsonObject container, String address) {
        Map<String, String> variables = new HashMap<>();
        for (JsonObject source : objects(container, "envFrom")) {
            variables.putAll(
                    data(api, "secret", source.getJsonObject("secretRef").getString("name")));
        }
        for (JsonObject variable : objects(container, "env")) {
            JsonObject source = variable.getJsonObject("valueFrom", new JsonObject());
            JsonObject secret = source.getJsonObject("secretKeyRef");
            // The only other source is the pod's address.
            variables.put(
                    variable.getString("name"),
                    secret == null
                            ? variable.getString("value", address)
                            : data(api, "secret", secret.getString("name")).get(secret.getString("key")));
        }
        variables.replace("PLAUDIT_HTTP_HOST", "0.0.0.0", address);
        return variables;
    }

    private static Path volume(KubernetesApi api, JsonObject pod, String name, Path folder) throws IOException {
        JsonObject volume = objects(pod, "volumes").stream()
                .filter(each -> each.getString("name").equals(name))
                .findFirst()
                .orElseThrow();
        Map<String, String> files = new HashMap<>();
        if (volume.containsKey("configMap")) {
            files.putAll(
                    data(api, "configmap", volume.getJsonObject("configMap").getString("name")));
        } else if (volume.containsKey("secret")) {
            files.putAll(data(api, "secret", volume.getJsonObject("secret").getString("secretName")));
        }
        Path mounted = Files.createTempDirectory(folder, name);
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(mounted.resolve(file.getKey()), file.getValue());
        }
        return mounted;
    }

    private static Map<String, String> data(KubernetesApi api, String kind, String name) {
        Map<String, String> values = new HashMap<>();
        api.get(kind + "/" + name).getJsonObject("data").forEach(entry -> {
            String text = entry.getValue().toString();
            values.put(
                    entry.getKey(),
                    kind.equals("secret") ? new String(Base64.getDecoder().decode(text), UTF_8) : text);
        });
        return values;
    }
}
