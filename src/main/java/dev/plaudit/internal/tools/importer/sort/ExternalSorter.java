package dev.plaudit.internal.tools.importer.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.sort.IterableSorterException;
import com.fasterxml.sort.SortConfig;
import com.fasterxml.sort.std.RawTextLineReader;
import com.fasterxml.sort.std.TextFileSorter;
import dev.plaudit.internal.tools.client.CommandException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A stable sort on disk, of keys and values that hold neither a line break nor a NUL. */
public final class ExternalSorter implements AutoCloseable {
    private final SortConfig config;
    private final FileChannel unsorted;
    private final OutputStream writer;
    private final List<File> runs = new ArrayList<>();
    private long added;

    public ExternalSorter() {
        this(32 << 20);
    }

    ExternalSorter(int memoryBytes) {
        config = new SortConfig().withMaxMemoryUsage(memoryBytes).withTempFileProvider(this::newRun);
        try {
            unsorted = FileChannel.open(Files.createTempFile("plaudit-sort-", null), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw explained(failure);
        }
        writer = new BufferedOutputStream(Channels.newOutputStream(unsorted));
    }

    public void add(String key, String value) {
        try {
            writer.write((key + '\0' + HexFormat.of().toHexDigits(added++, 10) + '\0' + value + '\n').getBytes(UTF_8));
        } catch (IOException failure) {
            throw explained(failure);
        }
    }

    /** Gives every key and value, by key, and those of equal keys in the order in which they were added. Call it once. */
    public void drain(BiConsumer<String, String> consumer) {
        try (TextFileSorter sorter = new TextFileSorter(config)) {
            writer.flush();
            Iterator<byte[]> lines = sorter.sort(new RawTextLineReader(Channels.newInputStream(unsorted.position(0))));
            // The runs are open by now. Once unlinked, they go with the process, even if it is killed.
            runs.forEach(File::delete);
            lines.forEachRemaining(line -> {
                String[] parts = new String(line, UTF_8).split("\0", 3);
                consumer.accept(parts[0], parts[2]);
            });
        } catch (IOException | IterableSorterException failure) {
            throw explained(failure);
        }
    }

    /** As {@link #drain}, but gathers the values of each key into a group, and gives each group when it is complete. */
    public <G> void drainGroups(Supplier<G> newGroup, BiConsumer<G, String> gather, BiConsumer<String, G> consumer) {
        Map<String, G> open = new HashMap<>(2);
        drain((key, value) -> {
            if (!open.containsKey(key)) {
                open.forEach(consumer);
                open.clear();
            }
            gather.accept(open.computeIfAbsent(key, first -> newGroup.get()), value);
        });
        open.forEach(consumer);
    }

    @Override
    public void close() {
        try (unsorted) {
            runs.forEach(File::delete);
        } catch (IOException failure) {
            throw explained(failure);
        }
    }

    /** Unlike the library's own files, only their owner can read these. */
    private File newRun() throws IOException {
        File run = Files.createTempFile("plaudit-sort-", null).toFile();
        run.deleteOnExit();
        runs.add(run);
        return run;
    }

    private static CommandException explained(Exception failure) {
        return new CommandException("cannot sort the rows in " + System.getProperty("java.io.tmpdir") + " (" + failure
                + "); name a folder with room in JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
    }
}
