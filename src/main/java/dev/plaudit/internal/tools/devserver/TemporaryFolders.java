package dev.plaudit.internal.tools.devserver;

import dev.plaudit.config.SettingsException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.List;

/** The data folders of {@code dev --ephemeral}. */
final class TemporaryFolders {
    private static final String PREFIX = "plaudit-ephemeral-";
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private TemporaryFolders() {}

    /** First clears away this user's runs that were killed, as test runners often do. */
    static Path create() {
        try {
            Path folder = Files.createTempDirectory(PREFIX);
            try (DirectoryStream<Path> others = Files.newDirectoryStream(folder.resolve(".."), PREFIX + "*")) {
                for (Path other : others) {
                    clearIfAbandoned(other, Files.getOwner(folder));
                }
            }
            return folder;
        } catch (IOException failure) {
            throw new SettingsException("cannot make a temporary folder: " + failure);
        }
    }

    static void delete(Path folder) {
        try {
            Folders.delete(folder);
        } catch (IOException failure) {
            System.err.println("Cannot delete " + folder + ": " + failure);
        }
    }

    /** A folder with no pid file yet may belong to a run that is about to lock it. */
    private static void clearIfAbandoned(Path folder, UserPrincipal me) throws IOException {
        if (!Files.exists(folder.resolve("redis/server.pid"))) {
            return;
        }
        try {
            if (Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(me)) {
                try (DataFolder abandoned = DataFolder.claim(folder)) {
                    for (String server : List.of("redis", "mysql")) {
                        new PidFile(abandoned.path().resolve(server + "/server.pid")).stopLeftover(STOP_TIMEOUT);
                    }
                    delete(abandoned.path());
                }
            }
        } catch (SettingsException | NoSuchFileException inUse) {
            // Its run goes on, or has just ended.
        }
    }
}
