package dev.plaudit.internal.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.util.stream.Stream;

/** What a command did, run in this JVM. */
record CommandResult(int status, String out, String err) {

    static CommandResult of(String... words) {
        return piping(new ByteArrayInputStream(new byte[0]), words);
    }

    /** The words, and the options that lead to the service. */
    static String[] at(TestService service, String... words) {
        String key = service.api().token();
        return Stream.concat(Stream.of(words), Stream.of("--url=" + service.url(), "--key=" + (key == null ? "" : key)))
                .toArray(String[]::new);
    }

    static CommandResult piping(String input, String... words) {
        return piping(new ByteArrayInputStream(input.getBytes(UTF_8)), words);
    }

    /** One at a time, since it borrows the JVM's standard streams. */
    static synchronized CommandResult piping(InputStream input, String... words) {
        InputStream realIn = System.in;
        PrintStream realOut = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        System.setIn(input);
        System.setOut(new PrintStream(out, true, UTF_8));
        try {
            int status = Main.commandLine()
                    .setOut(new PrintWriter(out, true, UTF_8))
                    .setErr(new PrintWriter(err))
                    .execute(words);
            return new CommandResult(status, out.toString(UTF_8), err.toString());
        } finally {
            System.setIn(realIn);
            System.setOut(realOut);
        }
    }

    CommandResult expect(int expected) {
        assertThat(status).as("the exit status after%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    interface Rest {
        String get() throws IOException;
    }

    /** Asks for the rest only once the import has read the start. */
    static InputStream inputThen(String start, Rest rest) {
        return new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), new InputStream() {
            private InputStream bytes;

            @Override
            public int read() throws IOException {
                return opened().read();
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return opened().read(into, offset, length);
            }

            private InputStream opened() throws IOException {
                if (bytes == null) {
                    bytes = new ByteArrayInputStream(rest.get().getBytes(UTF_8));
                }
                return bytes;
            }
        });
    }
}
