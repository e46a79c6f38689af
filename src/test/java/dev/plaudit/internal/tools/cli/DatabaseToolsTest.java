package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.DryRun.dryRun;
import static dev.plaudit.internal.tools.cli.DryRun.each;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.testing.TestServers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the databases' own tools write. MySQL's files are made here, and psql's are as version 15 wrote them. */
class DatabaseToolsTest {
    private static final List<String> STANDING = List.of("CORP\\cy", "\"q\" Zoë", "a,b ", "\\N");

    @TempDir
    private static Path folder;

    @AutoClose
    private static MySqlServer mysql;

    @BeforeAll
    static void fill() throws Exception {
        mysql = TestServers.mysql("--secure-file-priv=" + folder);
        client("""
            CREATE TABLE likes (post_id INT, user_id VARCHAR(20), note TEXT, is_deleted BIT(1), created_at DATETIME) CHARSET utf8mb4;
            INSERT INTO likes VALUES
                (7, 'CORP\\\\cy', 'a\\n7\\tforged\\t\\t0\\t2024-01-01\\r\\nb\\\\', 0, '2024-01-31 13:45:00'),
                (7, '"q" Zoë', NULL, 0, '2024-01-31 13:45:00'),
                (7, 'gone', 'a\\rb', 1, '2024-01-31 13:45:00'),
                (7, 'a,b ', 'say "hi", twice', 0, '2024-01-31 13:45:00'),
                (7, '\\\\N', '', 0, '2024-01-31 13:45:00');
            """);
    }

    @Test
    void theClientsBatchOutput() throws Exception {
        byte[] file = client("SELECT * FROM likes");

        assertThat(dryRun(file).expect(2).err()).contains("--unescape");
        assertThat(each("user", dryRun(file, "--unescape"))).isEqualTo(STANDING);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "FIELDS TERMINATED BY ','",
                "FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '\"'",
                "FIELDS TERMINATED BY ';' ENCLOSED BY '\"' LINES TERMINATED BY '\\r\\n'"
            })
    void intoOutfile(String format) throws Exception {
        Path path = folder.resolve("likes" + format.hashCode());
        client("SELECT * FROM likes INTO OUTFILE '" + path + "' " + format);
        byte[] file = Files.readAllBytes(path);
        String columns = "--no-header --column=resource=1 --column=user=2 --column=deleted=4 --column=likedAt=5";

        assertThat(dryRun(file).expect(2).err()).containsAnyOf("--no-header", "--unescape");
        assertThat(dryRun(file, columns.split(" ")).expect(2).err()).contains("--unescape");
        assertThat(each("user", dryRun(file, (columns + " --unescape").split(" "))))
                .isEqualTo(STANDING);
    }

    @Test
    void psqlsCopy() {
        String file = """
            id\tpost_id\tuser_id\tnote\tdeleted\tcreated_at
            1\t7\tCORP\\\\cy\ttwo\\nlines\\tand a tab\tf\t2024-01-31 19:15:00.5+05:30
            2\t7\t"q" Zoë\t\\N\t\\N\t2024-02-01 14:30:00+05:30
            3\t7\tgone\t\tt\t2024-02-01 14:30:00+05:30
            """;

        assertThat(dryRun(file).expect(2).err()).contains("--unescape");
        assertThat(each("user", dryRun(file, "--unescape"))).containsExactly("CORP\\cy", "\"q\" Zoë");
        assertThat(each("likedAt", dryRun(file, "--unescape"))).startsWith("2024-01-31T13:45:00.500000Z");
    }

    @Test
    void psqlsAlignedTable() {
        assertThat(each("user", dryRun("""
             post_id | user_id | deleted |         created_at
            ---------+---------+---------+-----------------------------
             7       | CORP\\cy | f       | 2024-01-31 19:15:00.5+05:30
             7       | gone    | t       | 2024-02-01 14:30:00+05:30
            (2 rows)
            """))).containsExactly("CORP\\cy");
    }

    /** MariaDB's client may have only its own name. */
    private static byte[] client(String sql) throws IOException, InterruptedException {
        Process client = new ProcessBuilder(
                        "sh",
                        "-c",
                        "exec \"$(command -v mariadb || command -v mysql)\" \"$@\"",
                        "sh",
                        "--defaults-file=" + mysql.clientFile(),
                        "--default-character-set=utf8mb4",
                        "-B")
                .redirectErrorStream(true)
                .start();
        try (OutputStream input = client.getOutputStream()) {
            input.write(sql.getBytes(UTF_8));
        }
        byte[] output = client.getInputStream().readAllBytes();
        assertThat(client.waitFor()).as(new String(output, UTF_8)).isZero();
        return output;
    }
}
