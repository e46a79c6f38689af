package dev.plaudit.internal.tools.devserver;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.plaudit.config.SettingsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A folder that one process has to itself. The system frees the lock however its holder ends, so whoever gets the
 * lock knows that any server still running in the folder is a leftover.
 */
final class DataFolder implements AutoCloseable {
    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataFolder claim(Path folder) {
        try {
            boolean isNew = !Files.exists(folder);
            Path path = Folders.createPrivate(folder);
            if (isNew) {
                Files.writeString(path.resolve(".gitignore"), "*\n");
            }
            FileChannel lock = FileChannel.open(path.resolve("dev.lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new SettingsException(
                        "another plaudit dev is using " + path + ". Stop it, or name another folder with --data.");
            }
            return new DataFolder(path, lock);
        } catch (IOException failure) {
            throw new SettingsException(
                    "cannot keep data in " + folder + " (" + failure + "). Name another folder with --data.");
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
