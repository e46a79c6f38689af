package dev.plaudit.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Made with {@code openssl}: an authority, a certificate from it for 127.0.0.1 alone, and an authority that is a stranger. */
record Certificates(Path folder) {
    Certificates {
        issue(folder, "authority", "");
        issue(folder, "stranger", "");
        issue(
                folder,
                "server",
                " -CA authority.pem -CAkey authority.key -addext subjectAltName=IP:127.0.0.1"
                        + " -addext basicConstraints=CA:FALSE");
    }

    String certificate(String name) {
        return folder.resolve(name + ".pem").toString();
    }

    String key(String name) {
        return folder.resolve(name + ".key").toString();
    }

    private static void issue(Path folder, String name, String more) {
        String command =
                "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=%1$s -keyout %1$s.key -out %1$s.pem"
                                .formatted(name)
                        + more;
        try {
            Process openssl = new ProcessBuilder(command.split(" "))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(openssl.getInputStream().readAllBytes(), UTF_8);
            assertThat(openssl.onExit().join().exitValue()).as(output).isZero();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
