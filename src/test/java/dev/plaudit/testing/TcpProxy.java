package dev.plaudit.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.vertx.core.buffer.Buffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A network link to a server on loopback, which a test can stall, slow down, silence or point at another server. */
public final class TcpProxy implements AutoCloseable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int MAX_QUEUED_CHUNKS = 10_000;

    /** @param bytes empty at the end of the stream */
    private record Chunk(Buffer bytes, long dueNanos) {}

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final AtomicReference<String> silencingText = new AtomicReference<>();
    private volatile int serverPort;
    private volatile Duration delay = Duration.ZERO;
    private volatile UnaryOperator<String> rewriting = UnaryOperator.identity();
    private boolean held;

    public TcpProxy(int serverPort) {
        this.serverPort = serverPort;
        try {
            listener = new ServerSocket(0, 200, LOOPBACK);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        background(this::accept, () -> {});
    }

    /** The server's URL, with the proxy's port. */
    public String url(String serverUrl) {
        return serverUrl.replaceFirst(":\\d+(?=/|$)", ":" + port());
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Keeps back all bytes. They are delivered on release, even if their sender has hung up meanwhile, as TCP does. */
    public synchronized void hold() {
        held = true;
    }

    public synchronized void release() {
        held = false;
        notifyAll();
    }

    /** Releases, and waits until the server has run all that clients sent before they hung up. */
    public void releaseAndDrain() {
        Set<Link> abandoned = links.stream().filter(link -> link.clientEnded).collect(Collectors.toSet());
        release();
        Patiently.awaiting("the server reads what was held")
                .until(() -> abandoned.stream().noneMatch(links::contains));
    }

    /** Each way. */
    public void delay(Duration delay) {
        this.delay = delay;
    }

    /** Changes what passes, either way. The two texts must be of one length, which both protocols state ahead of them. */
    public void rewrite(String from, String to) {
        rewriting = text -> text.replace(from, to);
    }

    /** New connections go to another server. Open ones stay where they are. */
    public void redirect(int otherPort) {
        serverPort = otherPort;
    }

    /** Open connections stay open and carry nothing more. New ones work. */
    public void silenceOpenConnections() {
        links.forEach(link -> link.silent = true);
    }

    /** The next connection to carry this text goes silent instead. The others work. */
    public void silenceNextToCarry(String text) {
        silencingText.set(text);
    }

    public boolean hasSilentConnection() {
        return links.stream().anyMatch(link -> link.silent);
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        threads.shutdownNow();
        links.forEach(Link::close);
    }

    private void accept() throws IOException {
        while (!listener.isClosed()) {
            Link link = new Link(listener.accept());
            links.add(link);
            background(link::connect, link::close);
        }
    }

    private synchronized void awaitRelease() throws InterruptedException {
        while (held) {
            wait();
        }
    }

    /** A broken socket or the proxy's closing ends a task, and is no fault of the test's. */
    private void background(Task task, Runnable onBreak) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException | RejectedExecutionException broken) {
                onBreak.run();
            }
        });
    }

    /** One client's connection, and the proxy's own to the server. */
    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private volatile boolean silent;
        private volatile boolean clientEnded;

        Link(Socket client) {
            this.client = client;
        }

        void connect() throws IOException {
            server.connect(new InetSocketAddress(LOOPBACK, serverPort));
            forward(client, server);
            forward(server, client);
        }

        private void forward(Socket from, Socket to) throws IOException {
            to.setTcpNoDelay(true);
            BlockingQueue<Chunk> queue = new LinkedBlockingQueue<>(MAX_QUEUED_CHUNKS);
            background(() -> read(from, queue), this::close);
            background(() -> write(queue, to), this::close);
        }

        private void read(Socket from, BlockingQueue<Chunk> queue) throws InterruptedException {
            byte[] buffer = new byte[16_384];
            int length;
            do {
                try {
                    length = Math.max(0, from.getInputStream().read(buffer));
                } catch (IOException reset) {
                    length = 0;
                }
                String passed = rewriting.apply(new String(buffer, 0, length, ISO_8859_1));
                String text = silencingText.get();
                if (text != null && passed.contains(text) && silencingText.compareAndSet(text, null)) {
                    silent = true;
                }
                queue.put(new Chunk(Buffer.buffer(passed.getBytes(ISO_8859_1)), System.nanoTime() + delay.toNanos()));
            } while (length > 0);
            if (from.equals(client)) {
                clientEnded = true;
            }
        }

        private void write(BlockingQueue<Chunk> queue, Socket to) throws IOException, InterruptedException {
            Chunk chunk;
            do {
                chunk = queue.take();
                NANOSECONDS.sleep(chunk.dueNanos - System.nanoTime());
                awaitRelease();
                // Writing to a client that has gone would reset the link before the server has read all.
                if (!silent && !(clientEnded && to.equals(client))) {
                    to.getOutputStream().write(chunk.bytes.getBytes());
                }
            } while (chunk.bytes.length() > 0);
            if (silent) {
                return;
            }
            if (to.equals(server)) {
                server.shutdownOutput();
            } else {
                close();
            }
        }

        void close() {
            links.remove(this);
            try (client;
                    server) {
                silent = true;
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
