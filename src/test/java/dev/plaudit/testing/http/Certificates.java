package dev.plaudit.testing.http;

import dev.plaudit.testing.Programs;
import java.nio.file.Path;

/**
 * Made with {@code openssl}: an authority, and from it {@code server} for 127.0.0.1 alone, {@code named} for localhost
 * alone, and {@code client}; and an authority that is a stranger.
 */
public record Certificates(Path folder) {
    public Certificates {
        String signed = " -CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE";
        issue(folder, "authority", "");
        issue(folder, "stranger", "");
        issue(folder, "server", signed + " -addext subjectAltName=IP:127.0.0.1");
        issue(folder, "named", signed + " -addext subjectAltName=DNS:localhost");
        issue(folder, "client", signed);
    }

    public String certificate(String name) {
        return folder.resolve(name + ".pem").toString();
    }

    public String key(String name) {
        return folder.resolve(name + ".key").toString();
    }

    private static void issue(Path folder, String name, String more) {
        String command =
                "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=%1$s -keyout %1$s.key -out %1$s.pem"
                                .formatted(name)
                        + more;
        Programs.run(folder, (Object[]) command.split(" "));
    }
}
