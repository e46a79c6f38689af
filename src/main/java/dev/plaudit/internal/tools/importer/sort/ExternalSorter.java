package dev.plaudit.internal.tools.importer.sort;

import dev.plaudit.internal.tools.client.CommandException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * A stable merge sort of keyed texts, each under 64 KB. What exceeds its memory goes to temporary files, which are
 * unlinked as soon as they are open, so that even a killed process leaves no data behind.
 */
public final class ExternalSorter implements AutoCloseable {
    private static final int DEFAULT_MEMORY_BYTES = 32 << 20;
    private static final int ENTRY_OVERHEAD_BYTES = 110;
    private static final int BUFFER_BYTES = 16 << 10;

    private record SortEntry(String key, String value) implements Comparable<SortEntry> {
        @Override
        public int compareTo(SortEntry other) {
            return key.compareTo(other.key);
        }
    }

    private final int memoryBytes;
    private final List<SortEntry> unsorted = new ArrayList<>();
    private final List<SortedRun> runs = new ArrayList<>();
    private long unsortedBytes;

    public ExternalSorter() {
        this(DEFAULT_MEMORY_BYTES);
    }

    ExternalSorter(int memoryBytes) {
        this.memoryBytes = memoryBytes;
    }

    public void add(String key, String value) {
        unsorted.add(new SortEntry(key, value));
        unsortedBytes += key.length() + value.length() + ENTRY_OVERHEAD_BYTES;
        if (unsortedBytes > memoryBytes) {
            try {
                spill();
            } catch (IOException failure) {
                throw explained(failure);
            }
        }
    }

    /** Gives every key and value, by key, and those of equal keys in the order in which they were added. Call it once. */
    public void drain(BiConsumer<String, String> consumer) {
        if (runs.isEmpty()) {
            unsorted.sort(null);
            unsorted.forEach(entry -> consumer.accept(entry.key, entry.value));
            return;
        }
        try {
            spill();
            merge(consumer);
        } catch (IOException failure) {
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
        try {
            for (SortedRun run : runs) {
                run.file.close();
            }
        } catch (IOException failure) {
            throw explained(failure);
        }
    }

    private void spill() throws IOException {
        unsorted.sort(null);
        SortedRun run = new SortedRun(runs.size());
        runs.add(run);
        run.write(unsorted);
        unsorted.clear();
        unsortedBytes = 0;
    }

    private void merge(BiConsumer<String, String> consumer) throws IOException {
        PriorityQueue<SortedRun> heads = new PriorityQueue<>(
                Comparator.<SortedRun, String>comparing(run -> run.key).thenComparingInt(run -> run.number));
        for (SortedRun run : runs) {
            if (run.advance()) {
                heads.add(run);
            }
        }
        while (!heads.isEmpty()) {
            SortedRun first = heads.remove();
            consumer.accept(first.key, first.value);
            if (first.advance()) {
                heads.add(first);
            }
        }
    }

    private static CommandException explained(IOException failure) {
        return new CommandException("cannot sort the rows in " + System.getProperty("java.io.tmpdir") + " (" + failure
                + "); name a folder with room in JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
    }

    /** One temporary file of sorted entries, and the entry that its reader is at. */
    private static final class SortedRun {
        private final int number;
        private final FileChannel file;
        private final DataInputStream reader;
        private int left;
        private String key = "";
        private String value = "";

        SortedRun(int number) throws IOException {
            this.number = number;
            this.file = FileChannel.open(
                    Files.createTempFile("plaudit-sort-", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            this.reader = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES));
        }

        void write(List<SortEntry> entries) throws IOException {
            DataOutputStream writer =
                    new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
            for (SortEntry entry : entries) {
                writer.writeUTF(entry.key);
                writer.writeUTF(entry.value);
            }
            writer.flush();
            file.position(0);
            left = entries.size();
        }

        boolean advance() throws IOException {
            if (left == 0) {
                return false;
            }
            left--;
            key = reader.readUTF();
            value = reader.readUTF();
            return true;
        }
    }
}
