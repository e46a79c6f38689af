package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.Secret;
import dev.plaudit.config.Server;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.source.CsvFormat;
import dev.plaudit.internal.tools.importer.source.FileSource;
import dev.plaudit.internal.tools.importer.source.KeyPattern;
import dev.plaudit.internal.tools.importer.source.MySqlSource;
import dev.plaudit.internal.tools.importer.source.RedisSource;
import dev.plaudit.internal.tools.importer.source.RowSource;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where an import reads from. Checked here and not by picocli's groups, whose errors quote values and so passwords. */
final class SourceOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "CSV, TSV or JSON, plain or gzipped; - for standard input.")
    private @Nullable Path file;

    @Option(names = "--encoding", paramLabel = "NAME", description = "The file's encoding. Default: UTF-8.")
    private Charset encoding = StandardCharsets.UTF_8;

    @Option(names = "--verbatim", description = "Take CSV cells as written: outer spaces, NULL and 1.2E+15 too.")
    private boolean verbatim;

    @Option(names = "--separator", paramLabel = "TEXT", description = "What is between cells, if not , ; | or a tab.")
    private @Nullable String separator;

    @Option(
            names = "--header",
            negatable = true,
            fallbackValue = "true",
            description = "With --no-header the first row is data, and columns are named 1, 2, 3 and so on.")
    private @Nullable Boolean header;

    @Option(
            names = "--unescape",
            negatable = true,
            fallbackValue = "true",
            description = "Whether backslashes are the escapes of mysql -B, INTO OUTFILE and psql's COPY.")
    private @Nullable Boolean unescape;

    @Option(
            names = "--from",
            paramLabel = "URL",
            description = "In place of FILE: mysql://user@host/database or redis://host. "
                    + "The password may be in the URL or in PLAUDIT_FROM_PASSWORD.")
    private @Nullable String from;

    @Option(names = "--query", paramLabel = "SQL", description = "With MySQL: the SELECT that gives the rows.")
    private @Nullable String query;

    @Option(
            names = "--pattern",
            paramLabel = "KEYS",
            description = "With Redis: the sorted sets' key, with * for the resource's id.")
    private @Nullable String pattern;

    @Option(names = "--from-ca", paramLabel = "FILE", description = "Reach --from over TLS, trusting this PEM file.")
    private @Nullable Path caFile;

    boolean isGiven() {
        return file != null || from != null;
    }

    RowSource open(MappingRules rules) {
        if (from != null && file == null) {
            require(caFile == null || Files.isReadable(caFile), "--from-ca names no readable file");
            return from.startsWith("redis") ? redis(from) : mysql(from);
        }
        if (file == null || from != null) {
            throw new SettingsException("import takes either a FILE (- for standard input) or --from");
        }
        require(!file.toString().matches("\\w{2,}:/.*"), "FILE is a path; a server's URL goes after --from");
        require(query == null && pattern == null && caFile == null, "--query, --pattern and --from-ca need --from");
        require(
                separator == null || separator.matches("[^\"\r\n]+"),
                "--separator must be some text with no quote or line break");
        return new FileSource(
                file,
                encoding,
                new CsvFormat("\\t".equals(separator) ? "\t" : separator, header, unescape, verbatim),
                rules);
    }

    private RowSource mysql(String url) {
        Server server = server(url, List.of("mysql", "mariadb"), 3306);
        if (query == null || pattern != null) {
            throw new SettingsException("--from mysql:// takes --query 'SELECT ...', and no --pattern");
        }
        return new MySqlSource(server, query, caFile);
    }

    private RowSource redis(String url) {
        Server server = server(url, List.of("redis", "rediss"), 6379);
        if (pattern == null || query != null) {
            throw new SettingsException("--from redis:// takes --pattern 'post:likes:*', and no --query");
        }
        require(server.database().matches("\\d{0,4}"), "--from must end in a database number or in nothing");
        require(caFile == null || server.scheme().equals("rediss"), "with --from-ca, --from starts with rediss://");
        return new RedisSource(server, KeyPattern.parse(pattern), caFile);
    }

    private static Server server(String url, List<String> schemes, int defaultPort) {
        Server server = Server.parse("--from", url, schemes, defaultPort);
        // An unescaped slash in a password ends the host early, and errors would quote the password as the address.
        require(!server.database().contains("@"), "--from must have special characters percent-encoded");
        String password = System.getenv("PLAUDIT_FROM_PASSWORD");
        if (password == null || !server.password().reveal().isEmpty()) {
            return server;
        }
        return new Server(
                server.scheme(), server.host(), server.port(), server.user(), new Secret(password), server.database());
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new SettingsException(otherwise);
        }
    }
}
